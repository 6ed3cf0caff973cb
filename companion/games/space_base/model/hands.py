"""The hands into which a story card deals its new ships. They last for that one game."""

from collections.abc import Mapping
from typing import Literal

from companion.games.commands import Command, SeatNumber
from companion.games.space_base.cards.card import CardId

Hand = SeatNumber | Literal["shared"]
"""A seat's own, or the cards left over, which are in everyone's."""
Hands = Mapping[str, Hand]
"""By card id."""


class DealCard(Command):
    """Say whose hand holds a ship, or with no hand that it is in none."""

    timeless = True

    type: Literal["deal"] = "deal"
    card: CardId
    hand: Hand | None = None


def hand_of(hands: Hands, seat: int) -> list[str]:
    """The ships that a seat buys at a discount: its own, then the shared ones."""
    return [card for wanted in (seat, "shared") for card, hand in sorted(hands.items()) if hand == wanted]
