"""The first page, and joining the table."""

from flask import Blueprint, Response, current_app, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.messages import say
from companion.games.model import Model
from companion.table.settings import TABLE_SETTINGS, TableSettings
from web import languages
from web.access import Rank, admit, for_anyone, visitor
from web.bodies import body, done
from web.errors import RejectedError
from web.games.catalogue import PAGES
from web.guards import GuessLimit, from_this_machine
from web.services import services

_A_YEAR = 365 * 24 * 3600

blueprint = Blueprint("welcome", __name__)


class _Code(Model):
    code: str = Field(max_length=200)


class _Language(Model):
    language: str


class _Claim(Model):
    demo: bool = False


@blueprint.get("/health")
@for_anyone
def health() -> Response:
    return jsonify(status="ok")


@blueprint.get("/")
@for_anyone
def index() -> str:
    given = services()
    if visitor().rank is Rank.STRANGER:
        return render_template("welcome.html", services=given, may_claim=_may_claim())
    return render_template(
        "home.html",
        services=given,
        game=given.table.snapshot.game,
        PAGES=PAGES,
        settings=given.table.documents.load(TABLE_SETTINGS, TableSettings),
    )


@blueprint.get("/join/<code>")
@for_anyone
def join_by_link(code: str) -> ResponseReturnValue:
    going = _join(code)
    return redirect(url_for(".index", _anchor="connecting") if "home" in request.args else going)


@blueprint.post("/join")
@for_anyone
def join_by_code() -> Response:
    return done(go=_join(body(_Code).code))


@blueprint.post("/claim")
@for_anyone
def claim() -> Response:
    """On a table that has never had a host, a browser on the same machine needs no code."""
    wants_demo = body(_Claim).demo
    if not _may_claim():
        raise RejectedError(say("Join the table first."), 401)
    _enter(Rank.HOST)
    given = services()
    if wants_demo and given.demo and not (given.table.snapshot.game and given.table.snapshot.game.practice):
        given.demo.start()
    return done(go=url_for("play.phone" if wants_demo else "lobby.choose"))


@blueprint.post("/language")
@for_anyone
def choose_language() -> Response:
    chosen = body(_Language).language
    if chosen not in languages.LANGUAGES:
        raise RejectedError(say("That language is not available."), 400)
    response = done(go="")
    response.set_cookie(languages.COOKIE, chosen, max_age=_A_YEAR, samesite="Lax")
    return response


def _join(typed: str) -> str:
    """Admit this browser, and say where it should go."""
    given = services()
    code = given.codes.match(typed)
    limit = current_app.extensions.setdefault("guesses", GuessLimit())
    limit.admit(request.remote_addr or "", right=code is not None)
    if code is None:
        raise RejectedError(say("That is not this table's code."), 403)
    _enter(Rank.HOST if code == given.codes.host else Rank.PLAYER)
    game = given.table.snapshot.game
    return url_for("play.phone" if game and not game.status.over else ".index")


def _enter(rank: Rank) -> None:
    admit(rank)
    if rank is Rank.HOST and not _has_had_host():
        services().table.documents.change(
            TABLE_SETTINGS, TableSettings, lambda old: old.replace(claimed=True)
        )


def _has_had_host() -> bool:
    return services().table.documents.load(TABLE_SETTINGS, TableSettings).claimed


def _may_claim() -> bool:
    return from_this_machine() and not _has_had_host()
