"""What an action means for each real board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.games.commands import Roll
from companion.games.pieces import COUNTER, Change, Piece, Placement, difference
from companion.games.rules import Status
from companion.table.history.boards import Boards, Notice, all_pieces
from companion.table.history.snapshot import GameSnapshot
from companion.table.history.transaction import Transaction, lapse


def boards_after(
    transaction: Transaction, before: GameSnapshot, after: GameSnapshot, shown: Mapping[int | None, int]
) -> Boards:
    """Shared pieces are listed on the table screen, and for whoever's turn it is to move them."""
    entry, boards = after.recent[0].id, []
    shared = _untold(transaction, None, before, after)
    for seat in after.board_seats:
        board = before.boards.of(seat)
        if shown.get(seat, 0) > board.shown:
            board = board.replace(shown=shown[seat])
        if after.total_turn > before.total_turn and not transaction.announcement:
            board = board.given_way(after.total_turn)
        board = board.reported(shared.reported)
        if seat in (None, _mover(after.status)):
            board = board.moved(shared.changes, entry, turn=after.status.turn)
        else:
            board = board.reported({change.piece: change.after for change in shared.changes})
        if seat is not None:
            reported, changes = _untold(transaction, seat, before, after)
            lasting = {change.piece for change in changes if _lasts(change, seat, transaction)}
            board = board.reported(reported).moved(changes, entry, lasting)
        lapses = [lapse(move) for move in transaction.lapsed if move.played.seat == seat]
        if lines := tuple(filter(None, (transaction.announcement, *lapses))):
            board = board.replace(notice=Notice(lines=lines, entry=entry))
        boards.append(board)
    return Boards(boards=tuple(boards))


def _mover(status: Status) -> int | None:
    """The roller or, on the computer's turn, the person who sits before it."""
    if status.active is None:
        return None
    seats = len(status.tallies)
    backwards = ((status.active - step) % seats for step in range(seats))
    return next((seat for seat in backwards if seat not in status.absent), status.active)


class _Untold(NamedTuple):
    reported: Mapping[Piece, Placement | None]
    changes: Sequence[Change]
    """The rest, which somebody has yet to make."""


def _untold(transaction: Transaction, seat: int | None, before: GameSnapshot, after: GameSnapshot) -> _Untold:
    reported = _reported(transaction, seat, before)
    changes = difference({**before.pieces(seat), **reported}, after.pieces(seat))  # type: ignore[dict-item]
    return _Untold(reported, changes)


def _reported(
    transaction: Transaction, seat: int | None, before: GameSnapshot
) -> dict[Piece, Placement | None]:
    """Where the player put pieces, by their own account. A counter of the past says nothing of it now."""
    rules, placements = transaction.rules, {}
    for entry, command in transaction.played:
        if isinstance(command, Roll) or (command.seat is not None and seat not in (command.seat, None)):
            continue
        if command.seat in before.status.computers:  # it moves nothing
            continue
        states = (transaction.state_before(entry), transaction.state_after(entry.id))
        old, new = (all_pieces(rules, state, rules.status(state), seat) for state in states)
        for change in difference(old, new):
            unmoved = before.pieces(seat).get(change.piece) == change.before
            current = unmoved and (change.piece.kind != COUNTER or entry.turn >= before.status.turn)
            if current and rules.reported(command, change):
                placements[change.piece] = change.after
    return placements


def _lasts(change: Change, seat: int | None, transaction: Transaction) -> bool:
    if transaction.announcement:
        return True
    if change.piece.kind != COUNTER:
        return change.piece.kind not in transaction.rules.routine_pieces
    by_another = any(command.seat not in (None, seat) for _, command in transaction.played)
    return by_another and int(change.after or 0) < int(change.before or 0)
