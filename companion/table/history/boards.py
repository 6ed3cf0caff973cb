"""What each player has still to do to their real board: the difference from what they were last shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.games.messages import Message
from companion.games.migrations import Json
from companion.games.model import Model, Versioned
from companion.games.pieces import COUNTER, Change, Piece, Pieces, Placement
from companion.games.rules import AnyRules, Status


class MovedPiece(Model):
    """A piece that may not be where the tracker has it."""

    kind: str
    name: str
    before: Placement | None
    """Where its player was last shown it."""
    entry: int
    """The entry of the log at which it last moved."""
    lasting: bool = False
    """Whether it stays until it is dismissed. Otherwise it gives way to the next turn's, once shown."""
    turn: int | None = None
    """For a shared piece, the turn that it stays listed through. Nobody has to dismiss one."""

    @property
    def piece(self) -> Piece:
        return Piece(self.kind, self.name)


class Notice(Model):
    """The latest undo or correction."""

    lines: tuple[Message, ...]
    """What was done, and which of this seat's moves it cost."""
    entry: int


class Board(Model):
    pieces: tuple[MovedPiece, ...] = ()
    notice: Notice | None = None
    shown: int = 0
    """The latest entry whose instructions a page has shown."""

    def dismissed(self, entry: int) -> "Board":
        """Without whatever was listed at that entry."""
        return self.replace(
            pieces=tuple(moved for moved in self.pieces if moved.entry > entry),
            notice=self.notice if self.notice and self.notice.entry > entry else None,
        )

    def given_way(self, turn: int) -> "Board":
        """As a new turn's rewards arrive. What nobody has seen by then must wait to be dismissed."""
        pieces = tuple(
            moved.replace(lasting=moved.turn is None)
            for moved in self.pieces
            if moved.lasting or moved.entry > self.shown or (moved.turn or 0) >= turn
        )
        notice = self.notice
        owed = notice and notice.entry > self.shown and (pieces or len(notice.lines) > 1)
        return self.replace(pieces=pieces, notice=notice if owed else None)

    def moved(
        self, changes: Sequence[Change], entry: int, lasting: Collection[Piece] = (), turn: int | None = None
    ) -> "Board":
        """A piece that comes back stays listed, the other way round, since it may have been moved already."""
        pieces = {moved.piece: moved for moved in self.pieces}
        for piece, before, after in changes:
            earlier = pieces.get(piece)
            unmoved = earlier and earlier.entry > self.shown and earlier.before != after
            pieces[piece] = MovedPiece(
                kind=piece.kind,
                name=piece.name,
                before=earlier.before if earlier and unmoved else before,
                entry=entry,
                lasting=piece in lasting or bool(earlier and earlier.lasting),
                turn=turn,
            )
        return self.replace(pieces=tuple(pieces.values())) if changes else self

    def reported(self, placements: Mapping[Piece, Placement | None]) -> "Board":
        """The player has said where these pieces are. A counter that they only nudged may still be behind."""
        pieces = tuple(
            moved
            for moved in self.pieces
            if moved.piece not in placements
            or (moved.kind == COUNTER and moved.before != placements[moved.piece])
        )
        return self.replace(pieces=pieces) if placements else self


def _with_one_notice(stored: Json) -> Json:
    def migrated(board: Json) -> Json:
        notices = board["notices"]
        latest = [notice["text"] for notice in notices if notice["entry"] == notices[-1]["entry"]]
        notice = {"lines": latest, "entry": notices[-1]["entry"]} if notices else None
        return {"pieces": board["chores"], "notice": notice, "shown": board["shown"]}

    return {"boards": [migrated(board) for board in stored["boards"]]}


class Boards(Versioned):
    """Each seat's, and then the shared one."""

    migrations = (_with_one_notice,)

    boards: tuple[Board, ...] = ()

    def of(self, seat: int | None) -> Board:
        return self.boards[-1 if seat is None else seat] if self.boards else Board()


@dataclass(frozen=True)
class Instructions:
    changes: tuple[Change, ...] = ()
    steps: tuple[Message, ...] = ()
    """The changes to all but the counters, in words."""
    notice: tuple[Message, ...] = ()
    """Why, where an undo or a correction is the cause."""
    to_dismiss: frozenset[Piece] = frozenset()
    entry: int = 0
    """The entry of the log at which any of this last changed."""

    @property
    def counters(self) -> list[Change]:
        return [change for change in self.changes if change.piece.kind == COUNTER]

    @property
    def lasting(self) -> bool:
        """Whether any of it stays until it is dismissed."""
        return any(change.piece in self.to_dismiss for change in self.changes)

    def without_cubes(self, rules: AnyRules, state: object) -> "Instructions":
        """For a player who lets the phone keep score."""
        cubes = (COUNTER, *rules.counting_pieces)
        changes = tuple(change for change in self.changes if change.piece.kind not in cubes)
        return replace(
            self, changes=changes, steps=tuple(rules.instructions(state, changes)) if changes else ()
        )

    def __bool__(self) -> bool:
        return bool(self.counters or self.steps or self.notice)


def all_pieces(rules: AnyRules, state: object, status: Status, seat: int | None) -> Pieces:
    tally = status.tallies[seat] if seat is not None and status.tallies else {}
    counters = {Piece(COUNTER, name): value for name, value in tally.items() if name not in rules.untracked}
    return {**counters, **rules.pieces(state, seat)}


def instructions(rules: AnyRules, state: object, board: Board, own: Pieces, shared: Pieces) -> Instructions:
    changes = tuple(
        Change(moved.piece, moved.before, own.get(moved.piece, shared.get(moved.piece)))
        for moved in sorted(board.pieces, key=lambda moved: moved.turn is not None)  # the shared pieces last
    )
    others = [change for change in changes if change.piece.kind != COUNTER]
    return Instructions(
        changes,
        tuple(rules.instructions(state, others)) if others else (),
        board.notice.lines if board.notice else (),
        frozenset(moved.piece for moved in board.pieces if moved.lasting),
        max((each.entry for each in (*board.pieces, board.notice) if each), default=0),
    )
