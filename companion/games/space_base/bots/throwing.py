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
    """A bonus roll on its own, or everybody's Plutonium and then the turn's dice."""
    if game.state.winners or not game.turn.number or overruns.awaited(game):
        return []
    for index, task in turns.bonus_queue(game)[:1]:
        return [thrown(requests.bonus(game, index, task.id), rng)]
    blue = requests.blue(game)
    if blue is None or not blue.awaited:
        return []
    roll = thrown(blue, rng)
    if game.turn.rerolls:
        return [roll]
    own = [request for index in game.seats if (request := requests.own_roll(game, index))]
    return [*(thrown(request, rng) for request in own[:1]), *_plutonium(game, rng), roll]


def thrown(request: DiceRequest, rng: Random) -> Roll:
    dice = [
        Face(kind=need.kind, face=rng.choice(_PATROL_FACES if need.kind == PATROL else need.faces))
        for need in request.needs
        for _ in range(need.count or 0)
    ]
    return Roll(request=request.id, dice=tuple(dice))


def hits(rng: Random) -> bool:
    """Whether a Plutonium die shows its one symbol."""
    return rng.randrange(6) == 0


def _plutonium(game: RulesContext, rng: Random) -> list[Roll]:
    dice = [
        Face(kind=die.kind, face=die.face if hits(rng) else BLANK, zone=index)
        for index in game.seats
        for die in dict.fromkeys(game.seat(index).dice)
        for _ in range(plutonium.rollable(game, index, Hit(game.turn.number, die)))
    ]
    request = requests.plutonium(game) if dice else None
    # A roll holds only so many dice, and blanks are the ones to leave out.
    kept = sorted(dice, key=lambda die: die.face == BLANK)[:40]
    return [Roll(request=request.id, dice=tuple(kept))] if request else []
