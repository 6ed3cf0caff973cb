"""The sheets that put a card on a console: first the sector, then the card, then the terms."""

from typing import Annotated, Any

from pydantic import Field

from companion.games.commands import Label
from companion.games.model import Model
from companion.games.space_base.cards.card import SECTOR_13, CardId, Sector
from companion.games.space_base.model.allocation import AnySector
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.views import drawn, shops
from companion.games.space_base.views.sheet_types import Shop
from companion.games.space_base.views.types import Button
from web.games.pages import At, Context, Viewpoint
from web.games.space_base.seats import Seated, shopper
from web.games.space_base.site import pages


class Purpose(Model):
    """Why a card is being picked, handed on from sheet to sheet. By default it is the turn's purchase."""

    task: Label | None = None
    draft: bool = False
    prize: Label | None = None
    overrun: Sector | None = None

    @property
    def arguments(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    def viewpoint(self, at: Viewpoint) -> Viewpoint:
        return at if self.arguments else shopper(at)

    def shop(self, seated: Seated) -> Shop:
        if self.draft:
            return drawn.draft_shop(*seated)
        if self.overrun:
            return drawn.cure_shop(*seated, self.overrun)
        return shops.shop(*seated, self.task)

    def placings(self, seated: Seated, pick: Pick) -> tuple[Button, ...]:
        """The ways to take a card that is not bought."""
        if self.prize and self.overrun:
            return drawn.cure_buttons(*seated, self.prize, self.overrun, pick)
        return drawn.draft_buttons(*seated, pick)


@pages.sheet
def sectors(at: At, **why: str) -> Context:
    purpose = Purpose.model_validate(why)
    at = purpose.viewpoint(at)
    return {"view": at.view, "shop": purpose.shop(Seated.of(at)), "why": purpose.arguments}


@pages.sheet
def shop(at: At, sector: AnySector | None = None, every: bool = False, **why: str) -> Context:
    """One sector's cards, or with no sector all of them, to search. At first, only those on show."""
    purpose = Purpose.model_validate(why)
    seated = Seated.of(at := purpose.viewpoint(at))
    whole = purpose.shop(seated)
    possible = [offer for offer in whole.offers if offer.sector and sector in (None, offer.sector)]
    offers = [offer for offer in possible if every or offer.on_show]
    unplaced = [offer.card for offer in whole.offers if not offer.sector]
    return {
        "view": at.view,
        "shop": whole,
        "sector": sector,
        "offers": offers,
        "hidden": len(possible) - len(offers),
        "incomplete": [
            card for card in unplaced if not sector or (card.kind == "upgrade") == (sector == SECTOR_13)
        ],
        "why": purpose.arguments,
        "draft": lambda card, sector: purpose.placings(seated, _pick(card, sector))[0],
    }


@pages.sheet
def confirm(
    at: At,
    sector: AnySector,
    card: CardId | None = None,
    level: Annotated[int, Field(ge=0, le=3)] | None = None,
    cost: int | None = None,
    hand: bool | None = None,
    token: bool = False,
    claimed: bool = False,
    **why: str,
) -> Context:
    """With no card, it is one that will be named later: a ship of this level, or a colony for level 0.

    `claimed` is set once the player has said that their real board can pay what the tracker's cannot.
    """
    purpose = Purpose.model_validate(why)
    seated = Seated.of(at := purpose.viewpoint(at))
    pick = _pick(card, sector, level, cost)
    if purpose.draft or purpose.overrun:
        return {
            "card": card and seated.card(card),
            "sector": sector,
            "quote": None,
            "placings": purpose.placings(seated, pick),
        }
    quote = shops.quote(*seated, pick, purpose.task)
    return {
        "view": at.view,
        "card": quote.card,
        "sector": quote.sector,
        "quote": quote,
        "deal": next(
            (deal for deal in quote.deals if (deal.hand, deal.token) == (hand, token)), quote.deals[0]
        ),
        "again": {"card": card, "sector": sector, "level": level, "cost": cost, **purpose.arguments},
        "claimed": claimed,
    }


def _pick(card: str | None, sector: int, level: int | None = None, cost: int | None = None) -> Pick:
    if sector == SECTOR_13:
        return Pick(card=card, kind="upgrade", cost=cost)
    return Pick(
        card=card, sector=sector, kind="colony" if level == 0 else "ship", level=level or None, cost=cost
    )
