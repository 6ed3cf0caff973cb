"""What every page says of the camera's throws, and asks about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from companion.games.commands import Face, Roll
from companion.games.dice import Interpretation
from companion.games.messages import Message
from companion.table.dice import unannounced
from companion.table.history.pending import PendingRoll, SeenThrow
from companion.table.history.revisions import is_counted_roll
from companion.table.history.snapshot import GameSnapshot
from companion.table.table import TableState


@dataclass(frozen=True)
class TrayNotice:
    """One line: that the camera is paused, why a throw did not count, or what it was taken for."""

    paused: bool = False
    unused: Message | None = None
    taken_for: Message | None = None
    again: Interpretation | None = None
    throw: str | None = None
    """The one that was missed, or guessed at."""


class HeldThrow(NamedTuple):
    throw: SeenThrow
    dice: Sequence[Face]
    answers: Sequence[Interpretation]


def tray_notice(snapshot: TableState, game: GameSnapshot) -> TrayNotice:
    if snapshot.paused:
        return TrayNotice(paused=True, throw=snapshot.missed.id if snapshot.missed else None)
    if game.tray.unused and not game.status.over:
        return TrayNotice(unused=game.tray.unused)
    if not game.tray.held and (guess := unannounced.standing_guess(game)):
        again = unannounced.thrown_again(game.rules, guess.roller)
        return TrayNotice(taken_for=guess.title, again=again, throw=guess.throw)
    return TrayNotice()


def held_throw(game: GameSnapshot) -> HeldThrow | None:
    if (held := game.tray.held) is None:
        return None
    answers = unannounced.answers(game.rules, game.state, held)
    kinds = {need.kind for answer in answers for need in answer.needs if not need.usual}
    return HeldThrow(held, [die.readings[0] for die in held.new if die.kind in kinds], answers)


def is_earlier(game: GameSnapshot, query: PendingRoll) -> bool:
    """A question that holds nothing up gives way to the choices of later turns."""
    return not query.request.counted and query.turn < game.total_turn


def thrown_with(game: GameSnapshot, query: PendingRoll) -> Sequence[Face]:
    """The counted dice by which players know a throw: its own, or else those of its turn."""
    since = takewhile(lambda entry: entry.turn >= query.turn, game.line())
    rolls = [entry for entry in since if is_counted_roll(entry) and not entry.played.void]
    own = (entry for entry in rolls if query.throw and entry.played.throw == query.throw)
    roll = next(own, None) or next((entry for entry in reversed(rolls) if entry.turn == query.turn), None)
    return Roll.model_validate(roll.played.command).dice if roll else ()
