"""What the owner has entered for a game, kept from one evening to the next."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from companion.games.messages import Message
from companion.games.model import Versioned


class Known(NamedTuple):
    title: Message | str
    figures: object


class Library(Versioned):
    """Every field has a default."""

    def known(self) -> Mapping[str, Known]:
        """Each card, track or the like whose figures are complete, by a key of the game's choosing."""
        return {}

    def taking(self, keys: Collection[str], other: Self) -> Self:
        """With these as the other library knows them."""
        return self

    def merged(self, earlier: Self) -> Self:
        """With whatever only an earlier library has."""
        return self.taking(earlier.known().keys() - self.known().keys(), earlier)

    def changed_in(self, later: Self) -> dict[str, Message | str]:
        """By key, the titles of what is known here, and is gone or different there."""
        kept = later.known()
        return {key: known.title for key, known in self.known().items() if kept.get(key) != known}
