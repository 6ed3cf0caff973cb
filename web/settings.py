"""The host's pages: the table's rules of conduct and its codes."""

from flask import Blueprint, Response, render_template, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.table.settings import TABLE_SETTINGS, TableSettings
from web.access import Rank, admit, for_players
from web.bodies import body, done
from web.games.catalogue import PAGES
from web.services import services

blueprint = Blueprint("settings", __name__)


class _Changes(Model):
    anyone_answers: bool | None = None
    guide_seen: bool | None = None


class _Renewal(Model):
    everyone: bool = False


@blueprint.get("/guide")
@for_players
def guide() -> str:
    return render_template("guide.html", services=services())


@blueprint.get("/settings")
def index() -> str:
    given = services()
    settings = given.table.documents.load(TABLE_SETTINGS, TableSettings)
    return render_template("settings.html", services=given, settings=settings, PAGES=PAGES)


@blueprint.post("/settings")
def change() -> Response:
    changes = body(_Changes).model_dump(exclude_none=True)
    table = services().table
    table.documents.change(TABLE_SETTINGS, TableSettings, lambda old: old.replace(**changes))
    table.notify()
    return done(go=url_for("welcome.index")) if "guide_seen" in changes else done(notice=say("Saved."))


@blueprint.post("/settings/codes")
def renew_codes() -> Response:
    given = services()
    given.code_store.renew(everyone=body(_Renewal).everyone)
    admit(Rank.HOST)
    given.table.notify()
    return done(go="", notice=say("The old code no longer works."))
