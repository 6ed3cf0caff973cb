"""The coach's sheets, and the posts that change a player's preferences."""

from types import SimpleNamespace
from typing import get_args

from flask import Response, abort, render_template
from pydantic import Field

from companion.games.commands import SeatNumber
from companion.games.messages import RefusalError, say
from companion.games.model import Model, Name
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import CardId, Sector
from companion.games.space_base.model.allocation import AnySector
from companion.games.space_base.model.players import Strength
from companion.games.space_base.play import picks
from companion.games.space_base.play import shipyard as rows
from companion.games.space_base.views.offers import unowned
from companion.table.errors import ForbiddenError
from web.access import for_players, visitor
from web.bodies import body, done
from web.games.pages import At, Context, Viewpoint
from web.games.space_base.coach import preferences
from web.games.space_base.coach.advice import suggestions
from web.games.space_base.coach.story import story
from web.games.space_base.seats import Seated, context_of, shopper
from web.games.space_base.site import blueprint, pages
from web.services import services

_SHORT_LIST = 6


class _Wish(Model):
    seat: SeatNumber


class _Mark(_Wish):
    card: CardId | None = None


class _Hints(_Wish):
    on: bool


class _Audience(Model):
    for_everyone: bool
    chosen: tuple[Name, ...] = Field(default=(), max_length=50)


@pages.sheet
def advice(at: At, every: bool = False) -> Context:
    seated = Seated.of(at := shopper(at))
    if not preferences.is_advised(at):
        raise ForbiddenError(say("Advice is switched off for this seat."))
    ranked, marked = suggestions(seated), preferences.marked_card(at)
    groups = [[each for each in ranked if bool(each.advice.short) == later] for later in (False, True)]
    now, later = (
        [
            each
            for place, each in enumerate(group)
            if every or place < _SHORT_LIST or each.advice.card in (None, marked)
        ]
        for group in groups
    )
    return {
        "view": at.view,
        "now": now,
        "later": later,
        "marked": marked,
        "every": every,
        "more": len(ranked) - len(now) - len(later),
        "tokens": rows.with_tokens(seated.game),
    }


@pages.sheet
def shipyard(at: At) -> Context:
    game = context_of(at)
    return {
        "rows": {level: rows.row(game, level) for level in (*reversed(rows.LEVELS), 0)},
        "gaps": rows.gaps(game),
        "tokens": rows.with_tokens(game),
        "cards": game.cards,
        "has_upgrades": any(card.kind == "upgrade" for card in rows.unseen(game)),
    }


@pages.sheet
def stock(at: At, sector: AnySector, every: bool = False, for_gap: bool = False) -> Context:
    """The cards of a sector that may have been turned up: at first, those of the rows with a gap."""
    game = context_of(at)
    gaps = {level: gap for level, gap in rows.gaps(game).items() if gap > 0}
    if for_gap and not gaps:  # another phone was quicker
        raise RefusalError(say("That has been settled already."))
    printed = [card for card in rows.unseen(game) if picks.printed_sectors(card).start == sector]
    cards = [card for card in printed if every or not gaps or rows.level_of(card) in (0, *gaps)]
    return {
        "sector": sector,
        "cards": sorted(cards, key=lambda card: (rows.level_of(card), card.cost or 0)),
        "more": len(cards) < len(printed),
        "last_gap": next(iter(gaps)) if sum(gaps.values()) == 1 else None,
    }


@pages.sheet
def stocked(at: At, card: CardId) -> Context:
    game = context_of(at)
    if card not in (game.state.shipyard.cards if game.state.shipyard else ()):
        abort(404)
    row = rows.row(game, rows.level_of(shown := game.cards[card]))
    return {"card": shown, "column": row.index(shown), "columns": len(row)}


@pages.sheet
def hand_over(at: At) -> Context:
    game, seat = Seated.of(at)
    return {"held": game.seat(seat)}


@pages.sheet
def enter_sector(at: At, number: Sector, deployed: bool | None = None) -> Context:
    """For a game that was begun without us. The card that lies face up is asked for first."""
    game, seat = Seated.of(at)
    station = game.seat(seat).console.station.get(number)
    if deployed is None:
        deployed = station is None or game.cards[station].kind != "start"
    cards = [card for card in unowned(game) if number in picks.printed_sectors(card) and card.kind != "start"]
    return {
        "number": number,
        "deployed": deployed,
        "cards": sorted(
            (card for card in cards if card.is_ship or not deployed),
            key=lambda card: (not card.is_ship, card.level, card.cost or 0),
        ),
    }


@blueprint.post("/coach/mark")
@for_players
def mark_card() -> Response:
    sent = body(_Mark)
    at = _viewpoint(sent)
    preferences.change_pupil(at, marked=sent.card and (at.game.id, Seated.of(at).card(sent.card).id))
    services().table.notify()
    return done()


@blueprint.post("/coach/hints")
@for_players
def switch_hints() -> Response:
    sent = body(_Hints)
    preferences.change_pupil(_viewpoint(sent), hints=sent.on, shown={})
    services().table.notify()
    return done()


@blueprint.get("/coach")
def advice_settings() -> str:
    last, coaching = services().table.last_setup(SpaceBase), preferences.coaching()
    people = [name for name in last.names if name not in last.computers] if last else []
    names = {name.casefold(): name for name in (*coaching.chosen, *people)}.values()
    return render_template("space_base/coach/settings.html", pages=pages, coaching=coaching, names=names)


@blueprint.post("/coach")
def change_advice_settings() -> Response:
    sent = body(_Audience)
    preferences.change(lambda old: old.replace(**dict(sent)))
    services().table.notify()
    return done(notice=say("Saved."))


def _viewpoint(wish: _Wish) -> Viewpoint:
    game = services().table.snapshot.game
    if game is None or not isinstance(game.rules, SpaceBase) or wish.seat >= len(game.rules.names):
        abort(404)
    at = Viewpoint(game, wish.seat, visitor().actor(game))
    at.actor.require(wish.seat)
    return at


_FOR_TEMPLATES = SimpleNamespace(
    STRENGTHS=dict(zip(get_args(Strength), (say("Easy"), say("Steady"), say("Expert")), strict=True)),
    is_advised=lambda game, seat, actor: preferences.is_advised(Viewpoint(game, seat, actor)),
    wants_hints=lambda game, seat, actor: preferences.pupil(Viewpoint(game, seat, actor)).hints,
    story=story,
)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(coach=_FOR_TEMPLATES))
