"""Opening a data folder whatever state it is in."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.table.errors import DamagedError, DataError
from companion.table.recovery import copying
from companion.table.recovery.archive import manifest_of, remove_password
from companion.table.recovery.backups import backups_to_search, examine_profile, kept_backups, set_aside
from companion.table.recovery.restore import finish_restore, put_away_unreadable_game
from companion.table.recovery.search import Search
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.documents import Documents
from companion.table.storage.folder import DataFolder
from companion.table.storage.generations import begin_generation, changes_held
from companion.table.storage.losses import Loss, Lost
from companion.table.storage.schema import checksum
from companion.table.table import Table

logger = logging.getLogger(__name__)


class HighWaterMark:
    """How far the database had got. SQLite drops a damaged write-ahead log's tail in silence.

    It is written after each commit and never flushed, so it may lag behind the database but cannot lead it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> int:
        with suppress(OSError, ValueError):
            changes, check = map(int, self._path.read_bytes().split())
            return changes if check == checksum(changes) else 0
        return 0

    def follow(self, database: Database) -> None:
        changes = changes_held(database)
        with suppress(OSError):  # the commit stands, even on a disk that is now full
            file = os.open(self._path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o644)
            try:
                os.write(file, b"%20d %10d\n" % (changes, checksum(changes)))
            finally:
                os.close(file)


@contextmanager
def open_table(folder: DataFolder) -> Iterator[Table]:
    """The table as it was left, for this process alone. Whatever is not whole is recorded as lost."""
    with folder.claimed():
        _sweep(folder)
        mark = HighWaterMark(folder.progress)
        changes = {path: manifest_of(path).changes for path in kept_backups(folder)}
        for path in (path for path in changes if not changes[path]):
            with suppress(DataError):
                remove_password(path)
        reached = max([mark.read(), *changes.values()])
        lost, aside = _examine(folder, reached)
        with closing(Database(folder.database, mark.follow)) as database:
            losses.record(database, *lost)
            if aside:
                _salvage(aside / folder.database.name, database)
            if lost:
                _catch_up(database, folder, reached)
            finish_restore(Documents(database), folder)
            losses.record(database, *put_away_unreadable_game(database), *examine_profile(folder))
            for loss in losses.undecided(database):
                logger.warning("%s", loss.message)
            yield Table(database)


def _sweep(folder: DataFolder) -> None:
    """Remove the half-written files that a power cut leaves."""
    for work in (*folder.path.glob(".backup-*"), *folder.path.glob(".saving-*")):
        shutil.rmtree(work, ignore_errors=True)
    scratch = (
        "..restored-*",
        *(f".{path.name}.*" for path in (folder.database, folder.profile, folder.codes)),
    )
    for pattern in (*scratch, f"{folder.backups.name}/**/.*"):
        for path in folder.path.glob(pattern):
            with suppress(OSError):
                path.unlink()


def _examine(folder: DataFolder, reached: int) -> tuple[list[Loss], Path | None]:
    """What the database has lost, and where it has been set aside if it is damaged."""
    if not folder.database.exists():
        for orphan in folder.path.glob(f"{folder.database.name}-*"):
            orphan.unlink()  # SQLite would apply the old file's write-ahead log to the new one
        return [Loss(Lost.EVERYTHING)] if reached or kept_backups(folder) else [], None
    try:
        with closing(Database.read_only(folder.database)) as database:
            copying.require_whole(database)
            went_back = changes_held(database) < reached
    except DamagedError as error:
        logger.warning("%s", error)
        aside = set_aside(folder, *sorted(folder.path.glob(f"{folder.database.name}*"), reverse=True))
        return [Loss(Lost.DATABASE, str(aside)), Loss(Lost.EVERYTHING)], aside
    return [Loss(Lost.CHANGES)] if went_back else [], None


def _salvage(damaged: Path, database: Database) -> None:
    """Everything counts as lost until this has finished."""
    with suppress(DataError), closing(Database.read_only(damaged)) as source, database.transaction():
        lost = copying.copy_documents(source, database)
        lost += copying.copy_games(source, database, copying.game_numbers(source))
        copying.copy_pictures(source, database)
        losses.dismiss(database, Lost.EVERYTHING)
        losses.record(database, *lost)
        with suppress(DamagedError), source.suspected():
            losses.record(database, *losses.undecided(source))


def _catch_up(database: Database, folder: DataFolder, reached: int) -> None:
    with database.transaction():
        for repair in Search(database).newer_documents(backups_to_search(folder)):
            with suppress(DataError):
                repair()
        begin_generation(database, max(reached, changes_held(database)))
