"""The strip's settings, and finding out which part of it lies in front of whom."""

from typing import get_args

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.devices.settings import STRIP
from companion.games.messages import say
from companion.games.model import Model
from companion.games.validation import InputError
from companion.lights import StripSettings, colours, to_css
from companion.lights.key import signals
from companion.lights.settings import Order, Owner
from companion.lights.stretches import part, part_count
from web.bodies import body, done
from web.services import services

_MOST_SEATS = 7
_TEST_SECONDS = 15

blueprint = Blueprint("strip", __name__, url_prefix="/settings/strip")


class _Seating(Model):
    seats: int = Field(ge=1, le=_MOST_SEATS)
    owners: tuple[Owner, ...] = ()
    """From the plug onwards. None at all forgets the mapping."""

    def is_possible(self, parts: int) -> bool:
        return len(self.owners) <= parts and all(isinstance(o, str) or o < self.seats for o in self.owners)


@blueprint.get("")
def index() -> str:
    services().devices.lights.probe(None)
    game = services().table.snapshot.game
    return render_template(
        "devices/strip.html",
        finding=services().devices.strip.finding(),
        key=signals(with_track=bool(game and game.cues.gauge)),
        orders=get_args(Order),
        seat_counts=range(1, _MOST_SEATS + 1),
        settings=_saved(),
        to_css=to_css,
    )


@blueprint.post("")
def change() -> Response:
    settings = body(StripSettings).replace(seatings=_saved().seatings)
    if settings.output == "wled" and not settings.wled_host:
        raise InputError(say("Enter the address that the WLED app shows."), field="wled_host")
    STRIP.save(services().table.documents, settings)
    return done(go="", notice=say("Saved."))


@blueprint.post("/test")
def show_test() -> Response:
    start = (colours.RED, (0, 255, 0), (0, 0, 255))
    between = (colours.OFF,) * (_saved().length - len(start) - 1)
    services().devices.lights.probe((*start, *between, colours.WHITE), _TEST_SECONDS)
    return done(notice=say("You should see red, green and blue at the plug, and white at the far end."))


@blueprint.get("/parts")
def parts() -> ResponseReturnValue:
    """Light the next part. The answers so far are in the address, so the browser's Back takes one back."""
    if "seats" not in request.args:
        return redirect(url_for(".index"))  # which asks how many are playing
    seating = _Seating.model_validate(
        {"seats": request.args.get("seats"), "owners": request.args.getlist("owner")}
    )
    length = _saved().length
    count = part_count(seating.seats, length)
    if not seating.is_possible(count - 1):
        abort(400)
    lit = part(len(seating.owners), count, length)
    services().devices.lights.probe(
        tuple(colours.WHITE if place in lit else colours.OFF for place in range(length))
    )
    game = services().table.snapshot.game
    names = game.rules.names if game and len(game.rules.names) == seating.seats else None
    return render_template("devices/parts.html", count=count, names=names, seating=seating)


@blueprint.post("/parts")
def save_parts() -> Response:
    seating, settings = body(_Seating), _saved()
    count = part_count(seating.seats, settings.length)
    if not seating.is_possible(count) or 0 < len(seating.owners) < count:
        abort(400)
    seatings = {**settings.seatings, seating.seats: seating.owners}
    kept = {seats: owners for seats, owners in seatings.items() if owners}
    STRIP.save(services().table.documents, settings.replace(seatings=kept))
    services().devices.lights.probe(None)
    return done(go=url_for(".index"), notice=say("Saved."))


def _saved() -> StripSettings:
    return STRIP.load(services().table.documents)
