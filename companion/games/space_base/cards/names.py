"""Finding the card that somebody means by a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple
from zlib import crc32

from companion.games.messages import say
from companion.games.space_base.cards.card import Card, id_from_name
from companion.games.validation import InputError

_REGISTERED = re.compile(r"(?:u\W*e\W*[sc]\W+)?(?P<name>.+?)(?:\s+(?P<serial>\d+(?:[-–]\w|[a-z])))?")


class _Key(NamedTuple):
    name: str
    serial: str


class CardFinder:
    """Letter case, accents, punctuation and the fleet never matter, and the serial number may be left out."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._by_id: dict[str, Card] = {}
        self._by_name: defaultdict[str, dict[str, Card]] = defaultdict(dict)
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        self._by_id[card.id.casefold()] = card
        for name in filter(None, (card.name, card.number and f"#{card.number}")):
            self._by_name[_key(name).name][card.id] = card

    def with_id(self, card_id: str) -> Card | None:
        return self._by_id.get(card_id.casefold())

    def namesakes(self, name: str) -> list[Card]:
        wanted = _key(name)
        alike = self._by_name[wanted.name].values() if name else ()
        if not wanted.serial:
            return list(alike)
        exact = [card for card in alike if _key(card.name).serial == wanted.serial]
        return exact or [card for card in alike if not _key(card.name).serial]

    def named(self, name: str) -> Card | None:
        """The one card with this name, or else with it as its id."""
        found = self.namesakes(name)
        if len(found) > 1:
            message = say(
                "More than one card is called %(name)s: %(cards)s. Pick the one that you mean by its id.",
                name=name,
                cards=tuple(card.id for card in found),
            )
            raise InputError(message, "card.name")
        return found[0] if found else self.with_id(name)

    def unused_id(self, card: Card) -> str:
        """From its name, or else its figures, so that a game and the library give it the same id."""
        figures = card.model_dump_json(exclude={"id"}).encode()
        stem = id_from_name(card.name) if card.name else f"X-{crc32(figures) % 10_000:04}"
        candidates = (f"{stem[:34]}-{number}" if number > 1 else stem for number in count(1))
        return next(candidate for candidate in candidates if not self.with_id(candidate))


@lru_cache(maxsize=4096)
def _key(name: str) -> _Key:
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(character for character in decomposed if not unicodedata.combining(character))
    parts = _REGISTERED.fullmatch(plain)
    if parts is None:
        return _Key("", "")
    return _Key(_letters(parts["name"]), _letters(parts["serial"] or ""))


def _letters(text: str) -> str:
    return re.sub(r"[\s.,'’\-–_]", "", text) or text
