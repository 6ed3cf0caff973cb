"""The cards that come with the product."""

from functools import cache
from importlib.resources import files

from companion.games.space_base.cards.card import Card, Cards
from companion.games.space_base.cards.spreadsheet import read_cards


@cache
def _table(name: str) -> Cards:
    return {card.id: card for card in read_cards(files(__package__).joinpath(name).read_bytes())}


def base_cards() -> Cards:
    """The base game's 156 cards."""
    return _table("base.csv")


def built_in_cards() -> Cards:
    """Those, and what little is known of the expansions' cards."""
    return {**base_cards(), **_table("expansions.csv")}


def practice_cards() -> tuple[Card, ...]:
    """Our own inventions, which let bots play every rule without the expansion's figures."""
    return tuple(_table("practice.csv").values())


def starting_ship(sector: int) -> str:
    return f"S-{sector:02}"


EXTRA_STARTING_SHIPS = {7: "S-07x", 8: "S-08x"}
"""Deployed from the start with six or seven players."""
