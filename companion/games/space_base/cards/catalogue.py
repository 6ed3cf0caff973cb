"""The cards that come with the product."""

from functools import cache
from importlib.resources import files

from companion.games.space_base.cards.card import Card, Cards
from companion.games.space_base.cards.discovery import BATCHES, slot_id
from companion.games.space_base.cards.spreadsheet import read_sheet


@cache
def _table(name: str) -> Cards:
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return {card.id: card for card in read_sheet(text).cards}


def base_cards() -> Cards:
    """The base game's 156 cards."""
    return _table("base.csv")


@cache
def built_in_cards() -> Cards:
    """Those, and a slot for every discovery card, with what little is known of it."""
    slots = {
        slot_id(number): Card(id=slot_id(number), kind=batch.kind, story=batch.story)
        for batch in BATCHES
        for number in batch.numbers
    }
    return {**base_cards(), **slots, **_table("expansions.csv")}


def practice_cards() -> tuple[Card, ...]:
    """Our own inventions, which let bots play every rule without the expansion's figures."""
    return tuple(_table("practice.csv").values())


def starting_ship(sector: int) -> str:
    return f"S-{sector:02}"


EXTRA_STARTING_SHIPS = {7: "S-07x", 8: "S-08x"}
"""Deployed from the start with six or seven players."""
