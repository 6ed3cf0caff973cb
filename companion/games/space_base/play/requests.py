"""Which dice the game would take now."""

from companion.games.dice import PIPS, DiceNeed, DiceRequest
from companion.games.messages import say
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.dice import BLANK, BLUE, CLEAR, PATROL, SHIP, supply
from companion.games.space_base.play import allocating, ending, turns
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import fresh_id
from companion.games.space_base.saga import Rule

_PATROL = DiceNeed(kind=PATROL, faces=(BLANK, SHIP), count=1, usual=BLANK)
_CLEAR = (DiceNeed(kind=CLEAR, faces=PIPS, count=2),)


def dice_wanted(game: RulesContext) -> list[DiceRequest]:
    if game.state.winners or not game.turn.number:
        return []
    requests = [blue(game), *bonus(game), *own_rolls(game), plutonium(game)]
    return [request for request in requests if request]


def blue(game: RulesContext) -> DiceRequest | None:
    """This turn's dice or, once those are in, the next turn's."""
    turn = game.turn
    ahead = _pairs_held(game) + (turn.dice is not None)
    if turn.dice and ending.ends_with_turn(game):
        return None
    seat = (turn.active + ahead) % game.players
    name = game.name(seat)
    patrol = [_PATROL] if Rule.PATROL in game.rules and (ahead or not turn.rerolls) else []
    thrown = 2 if ahead else 2 - len(turn.set_dice)
    if ahead or not (turn.rerolls or turn.set_dice):
        title = say("%(name)s rolls", name=name)
    elif turn.set_dice:
        title = say("%(name)s rolls, keeping the set dice out of the tray", name=name)
    else:
        title = say("%(name)s rolls one or both dice again", name=name)
    return DiceRequest(
        id=f"{turn.number + ahead}:roll" if ahead else turn.roll_id,
        title=title,
        needs=(*([DiceNeed(kind=BLUE, faces=PIPS, count=thrown)] if thrown else []), *patrol),
        seat=seat,
        awaited=not ahead,
        rethrow=bool(turn.rerolls) and not ahead,
    )


def bonus(game: RulesContext) -> list[DiceRequest]:
    return [
        DiceRequest(
            id=task.id,
            title=say("%(name)s makes a bonus roll", name=game.name(index)),
            needs=_CLEAR,
            seat=index,
            awaited=place == 0,
            rethrow=task.rethrow,
        )
        for place, (index, task) in enumerate(turns.bonus_queue(game))
    ]


def own_rolls(game: RulesContext) -> list[DiceRequest]:
    return [
        DiceRequest(
            id=f"{game.turn.number}:own-roll:{index}",
            title=say("%(name)s makes a separate roll with the clear dice", name=game.name(index)),
            needs=_CLEAR,
            seat=index,
            awaited=False,
        )
        for index in game.seats
        if _may_roll_own(game, index)
    ]


def plutonium(game: RulesContext) -> DiceRequest | None:
    owned = [die for seat in game.state.seats for die in seat.dice]
    faces: dict[str, dict[str, None]] = {}
    for die in (*supply(game.rules), *owned):
        faces.setdefault(die.kind, {BLANK: None})[die.face] = None
    if not faces:
        return None
    return DiceRequest(
        id=fresh_id(plutonium_prefix(game), plutonium_answered(game)),
        title=say("Plutonium"),
        needs=tuple(
            DiceNeed(
                kind=kind,
                faces=tuple(shown),
                count=None,
                usual=BLANK,
                owned=tuple(dict.fromkeys(die.face for die in owned if die.kind == kind)),
            )
            for kind, shown in faces.items()
        ),
        awaited=False,
    )


def plutonium_prefix(game: RulesContext) -> str:
    """Plutonium goes with the latest blue pair, even one that is held."""
    return f"{game.turn.number + max(_pairs_held(game) - 1, 0)}:plutonium"


def plutonium_answered(game: RulesContext) -> tuple[str, ...]:
    return (*game.turn.throws, *(roll.request for roll in game.state.held))


def _pairs_held(game: RulesContext) -> int:
    return sum(roll.request.endswith(":roll") for roll in game.state.held)


def _may_roll_own(game: RulesContext, index: int) -> bool:
    if game.seat(index).own_dice or not game.ongoing(index, Icon.OWN_ROLL):
        return False
    roll = allocating.turn_roll(game, index)
    if roll is None:
        return True
    if not allocating.is_open(game, index, roll):
        return False
    before = allocating.position_before(game, index, roll).console
    return bool(before.ongoing(Icon.OWN_ROLL, game.cards, game.players))
