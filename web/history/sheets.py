"""What the ledger, the log and a preview show."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from flask import abort
from pydantic import Field, Json, validate_call

from companion.games.commands import Label
from companion.table.history.bookmarks import Bookmark, BookmarkName
from companion.table.history.entries import Entry
from companion.table.history.fates import log_lines
from companion.table.history.ledger import LedgerLine
from companion.table.history.revisions import is_counted_roll
from web.games.pages import At, Context, Viewpoint, checked
from web.services import services

_LOG_PAGE = 40
_LEDGER_TURNS = 21

_Before = Annotated[int, Field(ge=1, lt=2**31)]


@dataclass
class _LedgerTurn:
    number: int
    roll: Entry | None = None
    """The roll that opened it."""
    lines: list[LedgerLine] = field(default_factory=list)


@validate_call(config={"arbitrary_types_allowed": True})
def at_bookmark(at: At, past: BookmarkName | None) -> Viewpoint:
    """The viewpoint from which a sheet is drawn, if it was opened from the ledger."""
    return replace(at, game=Bookmark.find(at.game, past).snapshot()) if past else at


def _ledger(at: At, counter: Label | None = None, before: _Before | None = None) -> Context:
    game = at.game
    if at.seat is None or counter not in (None, *game.status.tallies[at.seat]):
        abort(404)
    last = min(game.status.turn, before - 1 if before else game.status.turn)
    turns = {number: _LedgerTurn(number) for number in range(last, max(last - _LEDGER_TURNS, -1), -1)}
    for line in game.ledger(at.seat):
        if line.turn in turns and counter in (None, *line.amounts):
            turns[line.turn].lines.append(line)
    for entry in game.line():
        if entry.turn < min(turns) - 1:
            break
        if entry.turn in turns and is_counted_roll(entry) and not entry.played.void:
            turns[entry.turn].roll = entry
    return {
        "counter": counter,
        "turns": [turn for turn in turns.values() if turn.lines or turn.roll],
        "earlier": min(turns),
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
