"""Downloading and restoring backups, and bringing back what was lost."""

from datetime import date, datetime
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir
from typing import IO

from flask import Blueprint, Response, render_template, request, send_file, url_for

from companion.games.messages import Message, RefusalError, say, say_count
from companion.games.model import Model
from companion.table.errors import MalformedError, cannot_write
from companion.table.recovery import archive
from companion.table.recovery.backups import kept_backups, sort_of
from companion.table.recovery.mending import carry_on, mend, newest_good_backup
from companion.table.recovery.restore import restore_backup
from companion.table.storage import losses
from companion.table.storage.losses import Loss
from web.bodies import body, done
from web.services import services

_WARNINGS_SHOWN = 5

blueprint = Blueprint("backups", __name__, url_prefix="/settings", template_folder="templates")


class _KeptBackup(Model):
    name: str


class _Decision(Model):
    restore: bool


@blueprint.app_template_global()
def undecided_losses() -> list[Loss]:
    return losses.undecided(services().table.database)


@blueprint.app_template_global()
def backup_on_offer() -> Path | None:
    return newest_good_backup(services().folder)


@blueprint.app_template_filter()
def saved_at(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"


@blueprint.get("/backups")
def index() -> str:
    return render_template(
        "backups/index.html", kept=[(sort_of(path), path) for path in kept_backups(services().folder)]
    )


@blueprint.get("/backup")
def download() -> Response:
    folder, file = services().folder, BytesIO()
    with archive.reading(folder) as database:
        archive.write_archive(database, folder.profile, file)
    file.seek(0)
    return send_file(file, as_attachment=True, download_name=f"proxima-companion-{date.today()}.zip")


@blueprint.post("/restore")
def restore_upload() -> Response:
    request.max_content_length = archive.LARGEST_FILE
    try:
        upload = request.files.get("backup")
    except OSError as error:
        raise cannot_write(Path(gettempdir()), error) from error
    if not upload:
        raise MalformedError(say("Choose a backup file first."))
    return _restore(upload.stream, upload.filename or "")


@blueprint.post("/backups/restore")
def restore_kept() -> Response:
    name = body(_KeptBackup).name
    for path in kept_backups(services().folder):
        if path.name == name:
            return _restore(path, name)
    raise RefusalError(say("A newer backup has taken that one's place. Look again."))


@blueprint.post("/recovery")
def decide() -> Response:
    given = services()
    if not body(_Decision).restore:
        carry_on(given.table, given.folder)
        return done(go="")
    still_lost = tuple(loss.message for loss in mend(given.table, given.folder))
    given.after_restore()
    return done(go="", notice=_outcome(say("What the backups held has been brought back."), still_lost))


def _restore(source: Path | IO[bytes], name: str) -> Response:
    given = services()
    restored = restore_backup(given.table, given.folder, source, name)
    given.after_restore()
    notice = _outcome(say("The backup was restored."), restored.warnings)
    return done(go=url_for("welcome.index"), notice=notice)


def _outcome(success: Message, warnings: tuple[Message, ...]) -> Message:
    for warning in warnings[:_WARNINGS_SHOWN]:
        success = say("%(success)s %(warning)s", success=success, warning=warning)
    if more := len(warnings[_WARNINGS_SHOWN:]):
        rest = say_count("%(num)s more thing is lost.", "%(num)s more things are lost.", more)
        return say("%(success)s %(warning)s", success=success, warning=rest)
    return success
