"""Which dice the game would take now."""

from functools import lru_cache
from itertools import count

from companion.games.commands import Command, Roll
from companion.games.dice import PIPS, DiceNeed, DiceRequest
from companion.games.messages import Message, say
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.dice import BLANK, BLUE, CLEAR, PATROL, SHIP, PlutoniumDie, supply
from companion.games.space_base.model.ids import Purpose, RequestId
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.play import allocating, ending, turns
from companion.games.space_base.play.context import RulesContext

_PATROL = DiceNeed(kind=PATROL, faces=(BLANK, SHIP), count=1, usual=BLANK)
_CLEAR = (DiceNeed(kind=CLEAR, faces=PIPS, count=2),)


def dice_wanted(game: RulesContext) -> list[DiceRequest]:
    if game.state.winners or not game.turn.number:
        return []
    owed = [
        bonus(game, index, task.id, awaited=place == 0, rethrow=task.rethrow)
        for place, (index, task) in enumerate(turns.bonus_queue(game))
    ]
    own = [own_roll(game, index) for index in game.playing]
    return [request for request in (blue(game), *owed, *own, plutonium(game)) if request]


def blue(game: RulesContext) -> DiceRequest | None:
    """This turn's dice or, once those are in, the next turn's."""
    turn = game.turn
    rolled = turn.dice is not None or turn.closed
    if rolled and ending.verdict(game):
        return None
    ahead = int(rolled)
    seat = game.next_seat if ahead else turn.active
    again = bool(turn.rerolls) and not ahead
    thrown = 2 if ahead or again else 2 - len(turn.set_dice)
    patrol = [_PATROL] if Rule.PATROL in game.rules and not again else []
    return DiceRequest(
        id=str(RequestId(turn.number + ahead, Purpose.ROLL) if ahead else turn.request),
        title=_blue_title(game.name(seat), again=again, set_dice=bool(turn.set_dice) and not ahead),
        needs=(*([DiceNeed(kind=BLUE, faces=PIPS, count=thrown)] if thrown else []), *patrol),
        seat=seat,
        awaited=not ahead,
        rethrow=again,
    )


def bonus(
    game: RulesContext, index: int, task_id: str, *, awaited: bool = True, rethrow: bool = False
) -> DiceRequest:
    title = say("%(name)s makes a bonus roll", name=game.name(index))
    return DiceRequest(id=task_id, title=title, needs=_CLEAR, seat=index, awaited=awaited, rethrow=rethrow)


def own_roll(game: RulesContext, index: int) -> DiceRequest | None:
    if not _may_roll_own(game, index):
        return None
    return DiceRequest(
        id=str(RequestId(game.turn.number, Purpose.OWN_ROLL, index)),
        title=say("%(name)s makes a separate roll with the clear dice", name=game.name(index)),
        needs=_CLEAR,
        seat=index,
        awaited=False,
    )


def plutonium(game: RulesContext) -> DiceRequest | None:
    needs = _plutonium_needs(game.rules, tuple(game.seat(index).dice for index in game.people))
    if not needs:
        return None
    return DiceRequest(
        id=_unanswered(game, game.turn.number),
        title=say("Plutonium"),
        needs=needs,
        awaited=False,
    )


def numbered(game: RulesContext, command: Command) -> Command:
    """Plutonium that was seen before others of its turn were counted takes the next free number."""
    if not isinstance(command, Roll):
        return command
    wanted = RequestId.parse(command.request)
    taken = wanted.number is None or (game.replaying and command.request in game.turn.throws)
    if wanted.purpose is Purpose.PLUTONIUM and taken:
        return command.replace(request=_unanswered(game, wanted.turn))
    return command


def _unanswered(game: RulesContext, turn: int) -> str:
    ids = (str(RequestId(turn, Purpose.PLUTONIUM, number=number)) for number in count(1))
    return next(request for request in ids if request not in game.turn.throws)


@lru_cache(maxsize=4)
def _plutonium_needs(
    rules: frozenset[Rule], dice: tuple[tuple[PlutoniumDie, ...], ...]
) -> tuple[DiceNeed, ...]:
    owned = dict.fromkeys(die for seats_dice in dice for die in seats_dice)
    faces: dict[str, dict[str, None]] = {}
    for die in (*supply(rules), *owned):
        faces.setdefault(die.kind, {BLANK: None})[die.face] = None
    return tuple(
        DiceNeed(
            kind=kind,
            faces=tuple(shown),
            count=None,
            usual=BLANK,
            owned=tuple(die.face for die in owned if die.kind == kind),
        )
        for kind, shown in faces.items()
    )


def _blue_title(name: str, *, again: bool, set_dice: bool) -> Message:
    if again and set_dice:
        return say("%(name)s rolls one or both dice again, with the set dice back in the tray", name=name)
    if again:
        return say("%(name)s rolls one or both dice again", name=name)
    if set_dice:
        return say("%(name)s rolls, keeping the set dice out of the tray", name=name)
    return say("%(name)s rolls", name=name)


def _may_roll_own(game: RulesContext, index: int) -> bool:
    if game.seat(index).own_dice or not game.ongoing(index, Icon.OWN_ROLL):
        return False
    roll = allocating.turn_roll(game, index)
    return roll is None or bool(roll.before.console.ongoing(Icon.OWN_ROLL, game.cards, game.players))
