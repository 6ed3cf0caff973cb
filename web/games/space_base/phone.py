"""The regions of a seat's phone."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import request

from companion.games.commands import Command
from companion.games.pieces import Placement
from companion.games.space_base.model.commands import EndTurn
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.views.seat import paid_sectors, sectors
from companion.games.space_base.views.types import Gained, Question, SeatView, SpaceBaseView
from web.games.pages import Viewpoint
from web.games.space_base.coach import phone_line
from web.games.space_base.library.prompts import asks_for_cards, story_request
from web.games.space_base.parts import counters_in, has_choice, headline
from web.games.space_base.seats import Seated, context_of
from web.regions import Region, Regions, region, whole
from web.roster import roster

_PHONE, _ASKING, _CONSOLE = (f"space_base/{name}.html" for name in ("phone", "asking", "console"))
_ENTERING = "space_base/coach/entering.html"


class Shopping(NamedTuple):
    """What a seat can still do with a turn of its own."""

    end_turn: Command
    card: bool
    extras: bool
    late: bool
    """Whether the next player has thrown already."""


def phone(at: Viewpoint) -> Regions:
    view: SpaceBaseView = at.view
    me, seated = view.me, roster(at.game)
    assert me
    seat, playing = me.seat, at.past or me.seat not in at.game.status.absent
    mine = playing and view.active == seat and view.phase in ("roll", "reroll", "spend")
    shopping, (asked, optional) = _shopping(at, me) if playing else None, _queue(at, me)
    regions = {
        "seat": region(_PHONE, "layout", seat, view.phase, mine, bool(asked), seated.keeps_score[seat]),
        "status": region(_PHONE, "status", headline(view, seated.badges), mine),
        **_counters(at, me),
        "queue": region(_PHONE, "queue", [*asked, *optional]),
        "total": _total(at, me),
        **{name: each for name, each in (asked | optional).items() if each},
    }
    if reminders := [text for paid in me.gained if paid.current for text in paid.payout.reminders]:
        regions["reminders"] = region(_PHONE, "reminders", reminders)
    if view.phase == "over":
        return regions | {"standings": whole("space_base/standings.html")}
    if not at.past and (line := phone_line(at)):
        regions["coach"] = line
    rival = request.args.get("console", seat, type=int) % len(view.standings)
    shown = seat if me.questions and me.questions[0].blocking else rival
    forgotten = me.forgotten if me.forgotten and view.turn - me.forgotten <= 1 else None
    dice_only = view.dice_only
    regions |= _console(at, me, shown, buying=bool(shopping and shopping.card))
    if shown != seat:
        return regions | {"dock": region(_PHONE, "rival_dock", seat, shown)}
    if me.forecast or me.upgrades or me.abilities or me.dice:
        regions["shelf"] = region(_PHONE, "shelf", seat, me.forecast, me.upgrades, me.abilities, len(me.dice))
        regions[f"plutonium-{seat}"] = region(_PHONE, "plutonium", me.dice)
    if shopping:
        return regions | {"dock": region(_PHONE, "shop_dock", seat, shopping, dice_only, at.past)}
    return regions | {"dock": region(_PHONE, "dock", seat, dice_only, forgotten)}


def _shopping(at: Viewpoint, me: SeatView) -> Shopping | None:
    extras = bool(me.forecast) or Rule.PLUTONIUM in at.view.rules
    if me.end_turn:
        return Shopping(me.end_turn, me.may_buy_card, extras, late=False)
    if at.past or (turn := at.game.rules.open_turn(at.game.state, me.seat)) is None:
        return None
    return Shopping(EndTurn(seat=me.seat, turn=turn), me.forgotten == turn, extras, late=True)


def _counters(at: Viewpoint, me: SeatView) -> dict[str, Region]:
    """Each with where its cube was last shown, and where it belongs."""
    now = me.goods._asdict()
    changes = () if at.past or me.seat in at.game.status.absent else at.told.counters
    before: dict[str, Placement] = {change.piece.name: change.before or 0 for change in changes}
    names = counters_in(at.view, me.goods)
    regions = {
        f"counter-{name}": region(_PHONE, "counter", name, before.get(name, now[name]), now[name])
        for name in names
    }
    return regions | {"counters": region(_PHONE, "counters", names)}


def _total(at: Viewpoint, me: SeatView) -> Region:
    game = at.game
    if at.view.dice_only:
        return region(_PHONE, "collect", me.may_collect)
    past = game.total_turn < game.status.turn and bool(game.dice)
    return region(_PHONE, "total", game.total(me.seat), game.total_turn, past)


def _console(at: Viewpoint, me: SeatView, shown: int, *, buying: bool) -> dict[str, Region]:
    """One's own sectors are a region each, since a charge changes one and a console is large."""
    view, badges = at.view, roster(at.game).badges
    side = "" if view.phase in ("setup", "overrun") else "station" if view.active == shown else "deployed"
    if shown == me.seat:
        paid = me.paid
        regions = {f"key-{shown}-{each.number}": region(_CONSOLE, "key", each) for each in me.sectors}
        regions["sectors"] = region(_CONSOLE, "keys", shown)
        regions["deck"] = region(_PHONE, "deck", shown, badges[shown], len(badges), buying)
    else:
        context = Seated.of(at).game
        paid = paid_sectors(context, shown)
        regions = {
            "sectors": region(_CONSOLE, "tiles", sectors(context, shown)),
            "deck": region(_PHONE, "deck", shown, badges[shown], len(badges), False),
            "rival": region(_PHONE, "rival", view.standings[shown], badges[shown], counters_in(view)),
        }
    rival = None if shown == me.seat else view.standings[shown].name
    return regions | {"console": region(_PHONE, "console", shown, rival, side, paid if view.dice else ())}


Queue = dict[str, Region | None]
"""By name, in order. The shell gives the regions that are `None` here."""


def _queue(at: Viewpoint, me: SeatView) -> tuple[Queue, Queue]:
    """What the table is waiting for from this seat, and what is optional."""
    game, view = at.game, at.view
    asked: Queue = {"queries": None} if game.tray.blocked else {}
    optional: Queue = {} if game.tray.blocked else {"queries": None}
    prompts = not (at.past or game.practice)
    if prompts and view.phase == "setup":
        asked["saga"] = whole("space_base/library/prompts.html")
    blocking = [question for question in me.questions if question.blocking]
    asked |= _questions(at, me, blocking)
    if blocking and view.phase != "setup":
        return asked, {}
    if urgent := [ability for ability in me.abilities if ability.urgent]:
        asked["urgent"] = region(_ASKING, "last_chances", urgent)
    if view.phase == "setup" and not view.awaited:
        asked["starters"] = _starters(at)
    if game.is_to_throw(me.seat):
        asked["throw"] = None
    others = [question for question in me.questions if not question.blocking]
    last = [question for question in others if question.kind in ("overrun", "last")]
    optional |= _questions(at, me, [question for question in others if question not in last])
    choices = _choices(view, me)
    optional |= {f"choice-{me.seat}-{n}": region(_ASKING, "choice", paid) for n, paid in enumerate(choices)}
    if last and me.may_buy_card and not choices:  # choosing ahead must not catch a tap that was meant to buy
        optional["buy-first"] = region(_ASKING, "buy_first")
    optional |= _questions(at, me, last)
    if prompts and view.phase != "setup":
        if story_request():
            optional["saga"] = whole("space_base/library/prompts.html")
        if asks_for_cards(game, me.seat):
            optional["new-cards"] = whole("space_base/library/cards_prompt.html")
    optional |= {"earlier-queries": None, "stand-in": None, "zone-offer": None}
    if not (asked or others or choices):
        optional |= dict(_idle(view, me))
    return asked, optional


def _starters(at: Viewpoint) -> Region:
    names = at.game.rules.names
    if context_of(at).setup.in_progress:
        return region(_ENTERING, "turn_order", names)
    return region(_ASKING, "starters", at.view.starters, names, roster(at.game).badges)


def _questions(at: Viewpoint, me: SeatView, questions: list[Question]) -> Queue:
    names = (f"question-{me.questions.index(question)}" for question in questions)
    return {
        name: region(_ASKING, "question", question, at.game if question.kind == "owner" else None)
        for name, question in zip(names, questions, strict=True)
    }


def _choices(view: SpaceBaseView, me: SeatView) -> list[Gained]:
    """The payments in the total that could be taken another way. Other old ones wait on the turn's sheet."""
    recent = (paid for paid in me.gained if paid.current or paid.cures or not view.dice)
    open_to_choice = (paid for paid in recent if has_choice(paid, dice_only=view.dice_only))
    # A missed cure costs the most. Last turn's is still offered, behind this turn's choices.
    return sorted(open_to_choice, key=lambda paid: (bool(view.dice) and not paid.current, not paid.cures))


def _idle(view: SpaceBaseView, me: SeatView) -> Iterator[tuple[str, Region]]:
    """With nothing to ask, the room explains the total."""
    latest = next((paid for paid in me.gained if paid.current), next(iter(me.gained), None))
    latest = None if view.winners else latest
    earlier = any(not paid.current and has_choice(paid) for paid in me.gained)
    incomplete = me.incomplete[:1] if view.phase != "over" else ()
    setup = view.phase == "setup"
    yield (
        f"idle-{me.seat}",
        region(_ASKING, "idle", latest, earlier, view.alerts, view.buttons, setup, incomplete),
    )
