"""What every list of things on offer is made of."""

from collections.abc import Callable, Iterable

from companion.games.commands import Command
from companion.games.messages import Message
from companion.games.space_base.cards.card import Card
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.dispatch import refusal_of
from companion.games.space_base.views.sheet_types import Offer
from companion.games.space_base.views.types import Button


def checked_button(game: RulesContext, label: Message, command: Command) -> Button:
    return Button(label, command, refusal=refusal_of(game, command))


def unowned(game: RulesContext) -> list[Card]:
    owners = game.owners()
    return [] if game.setup.dice_only else [card for card in game.in_play.values() if card.id not in owners]


def offers(
    cards: Iterable[Card], sectors: Callable[[Card], range], offer: Callable[[Card, int], Offer]
) -> tuple[Offer, ...]:
    found = [
        offer(card, sector) if sector else Offer(card, 0, card.cost or 0, None)
        for card in cards
        for sector in ((0,) if card.missing else sectors(card))
    ]
    return tuple(
        sorted(found, key=lambda o: (o.sector, o.card.kind == "colony", o.card.level, o.card.cost or 0))
    )
