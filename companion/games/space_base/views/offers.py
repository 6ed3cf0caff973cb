"""What every list of things on offer is made of."""

from collections.abc import Callable, Iterable

from companion.games.commands import Command
from companion.games.messages import Message
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model.commands import Purchase
from companion.games.space_base.model.saga import Mode
from companion.games.space_base.play import paying
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.dispatch import refusal_of
from companion.games.space_base.views.sheet_types import Offer
from companion.games.space_base.views.types import Button


def checked_button(game: RulesContext, label: Message, command: Command) -> Button:
    return Button(label, command, refusal=refusal_of(game, command))


def claim_for(game: RulesContext, index: int, price: paying.Price) -> int | None:
    """What the real board must hold, where the tracker has too little."""
    return price.amount if paying.shortfall(game, index, price) else None


def purchase_button(game: RulesContext, label: Message, purchase: Purchase, price: paying.Price) -> Button:
    claim = claim_for(game, purchase.seat, price)
    command = purchase.replace(board=claim)
    return Button(label, command, refusal=refusal_of(game, command), claim=claim)


def unowned(game: RulesContext) -> list[Card]:
    """A base game leaves out the saga's blank cards, until they have gone into the decks."""
    if game.setup.dice_only:
        return []
    owners = game.owners()
    reached = game.campaign.dealt if game.setup.mode is Mode.BASE else game.state.story
    cards = (card for card in game.in_play.values() if card.id not in owners)
    return [card for card in cards if card.story <= reached or not card.missing]


def offers(
    cards: Iterable[Card], sectors: Callable[[Card], range], offer: Callable[[Card, int], Offer]
) -> tuple[Offer, ...]:
    found = [offer(card, sector) for card in cards for sector in ((0,) if card.missing else sectors(card))]
    return tuple(
        sorted(
            found,
            key=lambda o: (not o.hand, o.sector, o.card.kind == "colony", o.card.level, o.card.cost or 0),
        )
    )
