"""What the ledger, the log and a preview show."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from flask import abort
from pydantic import Field, Json, validate_call

from companion.games.commands import Label, SeatNumber
from companion.table.history.bookmarks import Bookmark, BookmarkName
from companion.table.history.entries import Entry
from companion.table.history.ledger import LedgerLine
from companion.table.history.listing import log_lines
from companion.table.history.revisions import is_counted_roll
from companion.table.history.snapshot import GameSnapshot
from web.games.pages import At, Context, Viewpoint, checked
from web.services import services

_LOG_PAGE = 40
_LEDGER_TURNS = 21

_Before = Annotated[int, Field(ge=1, lt=2**31)]


@dataclass
class LedgerTurn:
    number: int
    roll: Entry | None = None
    """The roll that opened it."""
    lines: list[LedgerLine] = field(default_factory=list)

    @property
    def paid(self) -> bool:
        """Whether a counter moved, or the seat did more than pass."""
        return any(line.amounts or not line.formality for line in self.lines)


@validate_call(config={"arbitrary_types_allowed": True})
def at_bookmark(at: At, past: BookmarkName | None) -> Viewpoint:
    """The viewpoint from which a sheet is drawn, if it was opened from the ledger."""
    return replace(at, game=Bookmark.find(at.game, past).snapshot()) if past else at


def ledger_turns(game: GameSnapshot, seat: int, counter: str | None = None) -> list[LedgerTurn]:
    """Every turn that has a roll or a line, newest first."""
    turns: dict[int, LedgerTurn] = {}
    for line in game.ledger(seat):
        if counter in (None, *line.amounts):
            turns.setdefault(line.turn, LedgerTurn(line.turn)).lines.append(line)
    for entry in game.line():
        if is_counted_roll(entry) and not entry.played.void:
            turns.setdefault(entry.turn, LedgerTurn(entry.turn)).roll = entry
    return sorted(turns.values(), key=lambda turn: -turn.number)


def _ledger(
    at: At,
    of: SeatNumber | None = None,
    counter: Label | None = None,
    before: _Before | None = None,
    every_turn: bool = False,
) -> Context:
    """The turns that paid nothing are there on request, since one may be what needs correcting."""
    game, of = at.game, (at.seat or 0) if of is None else of
    if of >= len(game.status.tallies) or counter not in (None, *game.status.tallies[of]):
        abort(404)
    used = {name for line in game.ledger(of) for name in line.amounts}
    turns = [turn for turn in ledger_turns(game, of, counter) if before is None or turn.number < before]
    wanted = [turn for turn in turns if turn.paid or every_turn]
    return {
        "of": of,
        "counters": {name: value for name, value in game.status.tallies[of].items() if name in used},
        "counter": counter,
        "every_turn": int(every_turn),
        "turns": wanted[:_LEDGER_TURNS],
        "earlier": wanted[_LEDGER_TURNS - 1].number if len(wanted) > _LEDGER_TURNS else None,
        "left_out": len(wanted) < len(turns),
    }


def _past(at: At) -> Context:
    if at.seat is None:
        abort(404)
    return {}


def _log(at: At, before: _Before | None = None) -> Context:
    game = at.game
    page = game.log.originals(_LOG_PAGE, before or game.recent[0].id + 1)
    return {"lines": log_lines(page, game.line()), "earlier": page[-1].id if page else 1}


def _preview(at: At, command: Json[dict[str, Any]]) -> Context:
    return {"preview": services().table.preview(command, at.actor), "wanted": command}


SHEETS = {
    "ledger": checked(_ledger),
    "log": checked(_log),
    "past": checked(_past),
    "preview": checked(_preview),
}
