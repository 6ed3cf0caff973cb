"""Opening a data folder whatever state it is in, and keeping automatic backups of it."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, Thread

from companion.games.model import Model
from companion.table.errors import DamagedError, DataError, cannot_write
from companion.table.storage.backups import keep_backup, kept_backups
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.table import Table, checked_table

logger = logging.getLogger(__name__)

RECOVERY = "recovery"
BACKUP_SECONDS = 600


class Recovery(Model):
    """Saved in a new database that stands in for a damaged one, until the host has decided what to do."""

    set_aside: str | None = None
    backup: str | None = None


@contextmanager
def open_table(folder: DataFolder) -> Iterator[Table]:
    """The table as it was left, for this process alone. A damaged database is set aside."""
    with folder.claimed():
        _sweep(folder)
        try:
            table = checked_table(folder.database)
        except DamagedError as error:
            table = _start_afresh(folder, error)
        with closing(table.database):
            yield table


def _sweep(folder: DataFolder) -> None:
    """Remove the half-written backups and profiles that a power cut leaves."""
    for work in (*folder.path.glob(".backup-*"), *folder.path.glob(".saving-*")):
        shutil.rmtree(work, ignore_errors=True)
    for scratch in folder.backups.glob(".*.zip.*"):
        with suppress(OSError):
            scratch.unlink()


def _start_afresh(folder: DataFolder, cause: DamagedError) -> Table:
    aside = next(path for number in count(1) if not (path := folder.path / f"damaged-{number}").exists())
    try:
        aside.mkdir()
        for part in sorted(folder.path.glob(f"{folder.database.name}*"), reverse=True):
            part.rename(aside / part.name)
    except OSError as error:
        raise cannot_write(aside, error) from error
    backup = next((_sheltered(path, aside) for path in kept_backups(folder)[-1:]), None)
    logger.warning("%s It has been set aside in %s.", cause, aside)
    if backup:
        logger.warning("The host's page offers the last automatic backup, %s.", backup)
    table = Table(Database(folder.database))
    table.documents.save(RECOVERY, Recovery(set_aside=str(aside), backup=backup))
    return table


def _sheltered(backup: Path, aside: Path) -> str:
    """Later automatic backups, of the new database, would push this one out."""
    try:
        return str(shutil.copy(backup, aside))
    except OSError:  # moving it needs no room
        return str(backup.replace(aside / backup.name))


@contextmanager
def automatic_backups(table: Table, folder: DataFolder, seconds: float = BACKUP_SECONDS) -> Iterator[None]:
    """Back up when a game ends, and every so often while anything is changing."""
    due, stopping = Event(), Event()
    was_over = True

    def notice_the_end() -> None:
        nonlocal was_over
        game = table.snapshot.game
        over = game is not None and game.status.over and not game.practice
        if over and not was_over:
            due.set()
        was_over = over

    def run() -> None:
        saved = table.database.changes
        while not stopping.is_set():
            due.wait(seconds)
            due.clear()
            if (changes := table.database.changes) != saved:
                try:
                    keep_backup(table.database, folder)
                    saved = changes
                except DataError as error:
                    logger.warning("No automatic backup: %s", error)

    table.subscribe(notice_the_end)
    thread = Thread(target=run, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        due.set()
        thread.join()
