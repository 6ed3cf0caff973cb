"""The phone and the table screen, and what their buttons do."""

import json

from flask import Blueprint, Response, abort, jsonify, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field, JsonValue

from companion.games.commands import SeatNumber
from companion.games.model import Model
from companion.table.commands import Number
from companion.table.history.bookmarks import Bookmark, BookmarkName
from companion.table.history.preview import UnconfirmedError
from web.access import for_players, visitor
from web.bodies import body, done
from web.drawing import current_game, draw, draw_regions
from web.frames import FRAMES
from web.languages import translate
from web.live import VIEWPOINTS
from web.regions import assemble
from web.services import services

blueprint = Blueprint("play", __name__)


class _Submission(Model):
    uid: str = Field(min_length=1, max_length=64)
    game: int
    command: dict[str, JsonValue]
    past: BookmarkName | None = None
    """Where it goes, if it was given on a sheet that the ledger opened."""


class _Shown(Model):
    game: int
    entry: Number
    seats: list[SeatNumber | None] = Field(max_length=17)


@blueprint.get("/play")
@for_players
def phone() -> ResponseReturnValue:
    return _page("phone")


@blueprint.get("/screen")
@for_players
def screen() -> ResponseReturnValue:
    session["screen"] = True
    return _page("screen")


@blueprint.post("/commands")
@for_players
def submit() -> ResponseReturnValue:
    sent, game, table = body(_Submission), current_game(), services().table
    uid = f"page:{sent.uid}"
    bookmark = Bookmark.find(game, sent.past) if sent.past and not game.log.holds(uid) else None
    command = bookmark.correction(sent.command) if bookmark else sent.command
    try:
        outcome = table.submit(command, visitor().actor(game), uid=uid, game=sent.game, warn=True)
    except UnconfirmedError as refusal:
        wanted = command["command"] if command["type"] == "confirm" else command
        preview = url_for("sheets.sheet", name="preview", command=json.dumps(wanted))
        return jsonify(error=translate(refusal.message), sheet=preview), 409
    on_every_page = current_game().instructions(None).notice
    return done(notice=None if outcome in on_every_page else outcome)


@blueprint.post("/shown")
@for_players
def shown() -> Response:
    """A page has drawn these seats' instructions. It speaks only for the seats that it may play."""
    sent = body(_Shown)
    actor = visitor().actor(current_game())
    for seat in filter(actor.may_play, sent.seats):
        services().table.mark_shown(sent.game, seat, sent.entry)
    return done()


@blueprint.post("/camera/read-again")
@for_players
def read_again() -> Response:
    services().table.pause(False)
    services().worker.read_again()
    return done()


@blueprint.get("/camera/throw.jpg")
@for_players
def throw_picture() -> Response:
    throw = services().table.snapshot.throw
    return _jpeg(throw.picture if throw else None)


@blueprint.get("/camera/now.jpg")
@for_players
def live_picture() -> Response:
    return _jpeg(services().worker.picture())


@blueprint.get("/camera/die.jpg")
@for_players
def die_picture() -> Response:
    return _jpeg(services().table.pictures.of(request.args.get("die", "")))


def _page(name: str) -> ResponseReturnValue:
    game = services().table.snapshot.game
    if game is None:
        return redirect(url_for("welcome.index"))
    at = VIEWPOINTS[name](game)
    regions = assemble(draw_regions(FRAMES[name](at), "view", at), "view")
    return draw("live.html", at, page=name, regions=regions)


def _jpeg(picture: bytes | None) -> Response:
    if not picture:
        abort(404)
    return Response(picture, mimetype="image/jpeg")
