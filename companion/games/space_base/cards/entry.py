"""A card that somebody has entered, and its place among those already known."""

from collections.abc import Iterable

from pydantic import model_validator

from companion.games.messages import Message, say
from companion.games.model import Model
from companion.games.space_base.cards.card import UNKNOWN_PREFIX, Card, Cards
from companion.games.space_base.cards.names import CardFinder
from companion.games.validation import InputError


class CardEntry(Model):
    card: Card
    """With no id, it is found by its name or else given one."""
    new: bool = False
    """Whether it was entered from blank, and so must never take the place of figures already known."""

    @model_validator(mode="before")
    @classmethod
    def _leave_id_open(cls, fields: object) -> object:
        if isinstance(fields, dict) and isinstance(card := fields.get("card"), dict) and not card.get("id"):
            return {**fields, "card": {**card, "id": UNKNOWN_PREFIX}}
        return fields

    def twins(self, cards: Iterable[Card]) -> list[Card]:
        """With neither id nor name, it can be known again only by having the very same figures."""
        card = self.card
        if card.name or not card.unknown:
            return []
        return [old for old in cards if not old.unknown and card.replace(id=old.id) == old]

    def among(self, known: Cards, story: int) -> Card:
        """The card to keep, or `InputError` where keeping it would lose or double another."""
        finder = CardFinder(card for card in known.values() if not card.unknown)
        card = self.card
        if listed := finder.with_id(card.id):
            if self.new:
                card = _filling(card, listed, story)
            if card.name != listed.name:
                _require_unused_name(card, listed, finder)
            return card.replace(id=listed.id)
        if listed := finder.named(card.name):
            return _filling(card.replace(name=max(listed.name, card.name, key=len)), listed, story)
        return card.replace(id=finder.unused_id(card)) if card.unknown else card


def _filling(card: Card, listed: Card, story: int) -> Card:
    """Whoever enters a card has it in front of them, so it is no longer locked."""
    filled = card.completed_from(listed).replace(id=listed.id, story=min(listed.story, story))
    if not listed.missing and (filled != listed or card.missing):
        raise InputError(_already_entered(listed, story), "card.name" if card.name else "")
    return filled


def _already_entered(listed: Card, story: int) -> Message:
    if listed.story > story:
        return say("That card is entered already. It unlocks at story card %(story)s.", story=listed.story)
    return say("%(card)s is entered already. To correct it, open that card.", card=listed.short_name)


def _require_unused_name(card: Card, listed: Card, finder: CardFinder) -> None:
    for other in finder.namesakes(card.name):
        if other.id != listed.id:
            raise InputError(say("That is the name of card %(card)s.", card=other.id), "card.name")
