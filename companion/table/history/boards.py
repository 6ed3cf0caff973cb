"""What each player has still to do to their real board: the difference from what they were last shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from companion.games.messages import Message
from companion.games.model import Model, Versioned
from companion.games.pieces import COUNTER, Change, Piece, Pieces, Placement
from companion.games.rules import AnyRules, Status

_MOST_NOTICES = 4


class Chore(Model):
    """A piece that may not be where the tracker has it."""

    kind: str
    name: str
    before: Placement | None
    entry: int
    """The entry of the log at which it last moved."""
    lasting: bool = False
    """Whether it stays until it is dismissed. Otherwise it gives way to the next turn's, once shown."""

    @property
    def piece(self) -> Piece:
        return Piece(self.kind, self.name)


class Notice(Model):
    text: Message
    entry: int


class Board(Model):
    chores: tuple[Chore, ...] = ()
    notices: tuple[Notice, ...] = ()
    shown: int = 0
    """The latest entry whose instructions a page has shown."""

    def dismissed(self, entry: int) -> "Board":
        """Without whatever was listed at that entry."""
        return self.replace(
            chores=tuple(chore for chore in self.chores if chore.entry > entry),
            notices=tuple(notice for notice in self.notices if notice.entry > entry),
        )

    def given_way(self) -> "Board":
        """As a new turn's rewards arrive. What nobody has seen by then must wait to be dismissed."""
        kept = (chore for chore in self.chores if chore.lasting or chore.entry > self.shown)
        return self.replace(chores=tuple(chore.replace(lasting=True) for chore in kept))

    def moved(self, changes: Sequence[Change], entry: int, lasting: Collection[Piece]) -> "Board":
        chores = {chore.piece: chore for chore in self.chores}
        for piece, before, after in changes:
            earlier = chores.get(piece)
            chores[piece] = Chore(
                kind=piece.kind,
                name=piece.name,
                before=earlier.before if earlier and self._adds_to(earlier, before, after) else before,
                entry=entry,
                lasting=piece in lasting or bool(earlier and earlier.lasting),
            )
        return self.replace(chores=tuple(chores.values()))

    def reported(self, placements: Mapping[Piece, Placement | None]) -> "Board":
        """The player has said where these pieces are. A counter that they only nudged may still be behind."""
        return self.replace(
            chores=tuple(
                chore
                for chore in self.chores
                if chore.piece not in placements
                or (chore.kind == COUNTER and chore.before != placements[chore.piece])
            )
        )

    def told(self, texts: Sequence[Message], entry: int) -> "Board":
        notices = (*self.notices, *(Notice(text=text, entry=entry) for text in texts))
        return self.replace(notices=notices[-_MOST_NOTICES:])

    def _adds_to(self, earlier: Chore, before: Placement | None, after: Placement | None) -> bool:
        """Whether two moves of a piece read best as one.

        One that comes back stays listed, the other way round, since the player may have moved it already.
        """
        if after == earlier.before:
            return False
        rises = isinstance(before, int) and isinstance(after, int) and after > before
        return rises or earlier.entry > self.shown


class Boards(Versioned):
    """Each seat's, and then the shared one."""

    boards: tuple[Board, ...] = ()

    def of(self, seat: int | None) -> Board:
        return self.boards[-1 if seat is None else seat] if self.boards else Board()


@dataclass(frozen=True)
class Instructions:
    changes: Sequence[Change]
    steps: Sequence[Message]
    """The changes to all but the counters, in words."""
    notices: Sequence[Message]
    """Why, where a correction is the cause."""
    lasting: bool
    """Whether any of it stays until it is dismissed."""

    @property
    def counters(self) -> list[Change]:
        return [change for change in self.changes if change.piece.kind == COUNTER]

    def __bool__(self) -> bool:
        return bool(self.counters or self.steps or self.notices)


def all_pieces(rules: AnyRules, state: object, status: Status, seat: int | None) -> Pieces:
    tally = status.tallies[seat] if seat is not None and status.tallies else {}
    counters = {Piece(COUNTER, name): value for name, value in tally.items() if name not in rules.untracked}
    return {**counters, **rules.pieces(state, seat)}


def instructions(rules: AnyRules, state: object, board: Board, pieces: Pieces) -> Instructions:
    changes = [Change(chore.piece, chore.before, pieces.get(chore.piece)) for chore in board.chores]
    others = [change for change in changes if change.piece.kind != COUNTER]
    return Instructions(
        changes,
        rules.instructions(state, others) if others else (),
        [notice.text for notice in board.notices],
        bool(board.notices) or any(chore.lasting for chore in board.chores),
    )
