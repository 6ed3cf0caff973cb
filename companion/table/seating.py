"""Which phone plays which seat. Seats go by name, so a group keeps them from game to game."""

from collections.abc import Sequence

from companion.games.messages import say
from companion.games.model import Model
from companion.table.errors import ForbiddenError
from companion.table.storage.documents import Documents

SEATING = "seating"


class Seating(Model):
    phones: dict[str, str] = {}
    """The id of the phone that holds each player's name."""

    def holders(self, names: Sequence[str]) -> list[str | None]:
        return [self.phones.get(label) for label in _labels(names)]


def take_seat(documents: Documents, names: Sequence[str], seat: int, phone: str, *, host: bool) -> None:
    _hand_over(documents, names, seat, phone, phone, host)


def free_seat(documents: Documents, names: Sequence[str], seat: int, phone: str, *, host: bool) -> None:
    _hand_over(documents, names, seat, phone, None, host)


def _hand_over(
    documents: Documents, names: Sequence[str], seat: int, asker: str, taker: str | None, host: bool
) -> None:
    def edit(seating: Seating) -> Seating:
        holders = seating.holders(names)
        if holders[seat] not in (None, asker) and not host:
            raise ForbiddenError(say("Another phone has that seat. Its owner or the host can free it."))
        holders[seat] = taker
        return Seating(
            phones={label: phone for label, phone in zip(_labels(names), holders, strict=True) if phone}
        )

    documents.change(SEATING, Seating, edit)


def _labels(names: Sequence[str]) -> list[str]:
    """Two players may share a name."""
    return [f"{name}#{names[:seat].count(name)}" for seat, name in enumerate(names)]
