"""Fair dice."""

from random import Random

from companion.games.commands import Face, Roll
from companion.games.dice import DiceRequest
from companion.games.space_base.model.dice import BLANK, PATROL, SHIP
from companion.games.space_base.model.state import Hit
from companion.games.space_base.play import overruns, plutonium, requests, turns
from companion.games.space_base.play.context import RulesContext

_PATROL_FACES = (SHIP,) * 2 + (BLANK,) * 4


def throw(game: RulesContext, rng: Random) -> list[Roll]:
    """A bonus roll on its own, or the turn's dice with everybody's Plutonium."""
    if game.state.winners or not game.turn.number or overruns.awaited(game):
        return []
    for index, task in turns.bonus_queue(game)[:1]:
        return [_answer(requests.bonus(game, index, task.id), rng)]
    blue = requests.blue(game)
    if blue is None or not blue.awaited:
        return []
    rolls = [_answer(blue, rng)]
    if not game.turn.rerolls:
        own = [request for index in game.seats if (request := requests.own_roll(game, index))]
        rolls += [_answer(request, rng) for request in own[:1]]
        rolls += _plutonium(game, rng)
    return rolls


def _answer(request: DiceRequest, rng: Random) -> Roll:
    dice = [
        Face(kind=need.kind, face=rng.choice(_PATROL_FACES if need.kind == PATROL else need.faces))
        for need in request.needs
        for _ in range(need.count or 0)
    ]
    return Roll(request=request.id, dice=tuple(dice))


def _plutonium(game: RulesContext, rng: Random) -> list[Roll]:
    dice = [
        Face(kind=die.kind, face=die.face if rng.randrange(6) == 0 else BLANK, zone=index)
        for index in game.seats
        for die in dict.fromkeys(game.seat(index).dice)
        for _ in range(plutonium.rollable(game, index, Hit(game.turn.number, die)))
    ]
    request = requests.plutonium(game) if dice else None
    # A roll holds only so many dice, and blanks are the ones to leave out.
    kept = sorted(dice, key=lambda die: die.face == BLANK)[:40]
    return [Roll(request=request.id, dice=tuple(kept))] if request else []
