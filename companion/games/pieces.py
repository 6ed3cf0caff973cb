"""What lies on the real boards, and what moved a counter, in terms that any game can use."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.games.messages import Message
from companion.games.model import Model

COUNTER = "counter"
"""The kind of the pieces that the table makes from `Status.tallies`."""

Placement = int | str
"""How many of a piece there are, or where it lies."""


class Piece(NamedTuple):
    kind: str
    name: str


Pieces = Mapping[Piece, Placement]


class Change(NamedTuple):
    """One piece, moved. `None` is off the board."""

    piece: Piece
    before: Placement | None
    after: Placement | None


def difference(before: Pieces, after: Pieces) -> list[Change]:
    if before == after:
        return []
    return [
        Change(piece, before.get(piece), after.get(piece))
        for piece in {**before, **after}
        if before.get(piece) != after.get(piece)
    ]


class Posting(Model):
    """One cause of a change to one seat's counters."""

    seat: int
    amounts: Mapping[str, int]
    cause: Message
    turn: int
    reward: bool = True
    """Whether it counts in the turn's total, as what dice and cards pay does, and a price does not."""
    key: str | None = None
    """A seat's postings with one key are one line of its ledger, such as a roll and the choice made of it."""
