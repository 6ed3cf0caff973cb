"""The host's pages: the table's rules of conduct, its codes, and backups."""

from datetime import date
from pathlib import Path
from typing import IO

from flask import Blueprint, Response, render_template, request, send_file, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.table.errors import MalformedError
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage import backups
from companion.table.storage.recovery import RECOVERY, Recovery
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


class _Decision(Model):
    restore: bool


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


@blueprint.get("/settings/backup")
def download_backup() -> Response:
    given = services()
    with backups.work_folder(given.folder) as work:
        path = work / f"proxima-companion-{date.today()}.zip"
        backups.write_backup(given.table.database, given.folder, path)
        return send_file(path.open("rb"), as_attachment=True, download_name=path.name)


@blueprint.post("/settings/restore")
def restore() -> Response:
    request.max_content_length = backups.LARGEST_FILE
    upload = request.files.get("backup")
    if not upload:
        raise MalformedError(say("Choose a backup file first."))
    return _restore(upload.stream, upload.filename or "")


@blueprint.post("/settings/recovery")
def recover() -> Response:
    given = services()
    backup = given.table.documents.load(RECOVERY, Recovery).backup
    if body(_Decision).restore and backup:
        return _restore(Path(backup), Path(backup).name)
    given.table.documents.save(RECOVERY, Recovery())
    return done(go="")


def _restore(source: Path | IO[bytes], name: str) -> Response:
    given = services()
    restored = backups.restore_backup(given.table, given.folder, source, name)
    given.after_restore()
    return done(go=url_for("welcome.index"), notice=restored.warning or say("The backup was restored."))
