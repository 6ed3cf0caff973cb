"""Cards ranked for a seat, each with its reason in plain figures."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from babel.numbers import format_decimal

from companion.games.commands import Command
from companion.games.messages import Message, say, say_count
from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.model.hands import hand_of
from companion.games.space_base.play import shipyard
from companion.games.space_base.views.shops import quote
from web.games.space_base.seats import Seated
from web.languages import language, translate

if TYPE_CHECKING:
    from companion.games.space_base.strategy.advice import Advice

_SMALLEST_RATE = 0.005


class Suggestion(NamedTuple):
    card: Card | None
    """`None` for saving up."""
    advice: "Advice"
    reason: str


class OneTap(NamedTuple):
    """A marked card that can be bought now."""

    card: Card
    sector: int
    price: int
    command: Command | None
    """`None` where only its buyer knows whether a patrol token lay on it."""


def suggestions(seated: Seated, cards: list[str] | None = None) -> list[Suggestion]:
    """Best first. By default from what is on show, or from every card if that is not known."""
    from companion.games.space_base.strategy.advice import rank_purchases  # only now, as it brings NumPy

    game, seat = seated
    if cards is None and game.state.shipyard and game.state.shipyard.cards:
        cards = [*(card.id for card in shipyard.on_show(game)), *hand_of(game.state.hands, seat)]
    ranked = rank_purchases(game, seat, cards, shipyard.with_tokens(game))
    named = ((game.cards[advice.card] if advice.card else None, advice) for advice in ranked)
    return [
        Suggestion(card, advice, "; ".join(map(translate, _reasons(card, advice)))) for card, advice in named
    ]


def one_tap(seated: Seated, card: str) -> OneTap | None:
    """For a seat that is spending."""
    advice = next((each.advice for each in suggestions(seated, [card]) if each.card), None)
    if advice is None or advice.short:
        return None
    terms = quote(*seated, Pick(card=card, sector=None if advice.sector == SECTOR_13 else advice.sector))
    deal = terms.deals[0]
    if deal.refusal or deal.claim:
        return None
    entered = seated.game.state.shipyard.cards if seated.game.state.shipyard else ()
    unsure = any(other.token for other in terms.deals) and card not in entered and not deal.hand
    command = deal.more if terms.card.kind == "upgrade" else deal.end_turn or deal.more
    return OneTap(terms.card, terms.sector, deal.price, None if unsure else command)


def _reasons(card: Card | None, advice: "Advice") -> Iterator[Message]:
    if card is None:
        yield say("Keep your credits for a dearer card")
        return
    if advice.vp_now:
        yield say("%(vp)s VP at once", vp=advice.vp_now)
    if rates := tuple(_rates(advice)):
        yield say("%(gains)s a roll", gains=rates)
    elif not advice.vp_now:
        yield say("Its worth is in its charges and effects")
    if advice.payback and not advice.vp_now:
        yield say_count("pays for itself in %(num)s roll", "pays for itself in %(num)s rolls", advice.payback)
    if advice.short and advice.rolls_to_afford:
        yield say_count(
            "about %(num)s roll of saving", "about %(num)s rolls of saving", advice.rolls_to_afford
        )


def _rates(advice: "Advice") -> Iterator[Message]:
    credits, income, vp = (
        format_decimal(rate, "+0.0;−0.0" if abs(rate) >= 0.1 else "+0.00;−0.00", locale=language())
        if abs(rate) > _SMALLEST_RATE
        else None
        for rate in advice.per_roll
    )
    if credits:
        yield say("%(rate)s credits", rate=credits)
    if income:
        yield say("%(rate)s income", rate=income)
    if vp:
        yield say("%(rate)s VP", rate=vp)
