"""The phone and the table screen, and what their buttons do."""

from flask import Blueprint, Response, abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field, JsonValue

from companion.games.model import Model
from web.access import for_players, visitor
from web.bodies import body, done
from web.drawing import current_game, draw
from web.live import VIEWPOINTS
from web.services import services

blueprint = Blueprint("play", __name__)


class _Submission(Model):
    uid: str = Field(min_length=1, max_length=64)
    game: int
    command: dict[str, JsonValue]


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
def submit() -> Response:
    sent = body(_Submission)
    actor = visitor().actor(current_game())
    services().table.submit(sent.command, actor, uid=f"page:{sent.uid}", game=sent.game)
    return done()


@blueprint.post("/camera/read-again")
@for_players
def read_again() -> Response:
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
    snapshot = services().table.snapshot
    if snapshot.game is None:
        return redirect(url_for("welcome.index"))
    return draw("live.html", VIEWPOINTS[name](snapshot.game), snapshot, page=name)


def _jpeg(picture: bytes | None) -> Response:
    if not picture:
        abort(404)
    return Response(picture, mimetype="image/jpeg")
