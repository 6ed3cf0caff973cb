"""Opening a data folder whatever state it is in."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.table.errors import DamagedError, DataError, cannot_write
from companion.table.recovery import copying
from companion.table.recovery.archive import is_whole_zip
from companion.table.recovery.backups import kept_backups
from companion.table.recovery.progress import HighWaterMark, changes_held
from companion.table.recovery.restore import finish_restore, put_away_unreadable_game
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.documents import Documents
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import Loss, Lost
from companion.table.table import Table

logger = logging.getLogger(__name__)


@contextmanager
def open_table(folder: DataFolder) -> Iterator[Table]:
    """The table as it was left, for this process alone. Whatever is not whole is recorded as lost."""
    with folder.claimed():
        _sweep(folder)
        mark = HighWaterMark(folder.progress)
        lost, aside = _examine(folder, mark.read())
        with closing(Database(folder.database, mark.follow)) as database:
            losses.record(database, *lost)
            if aside:
                _salvage(aside / folder.database.name, database)
            finish_restore(Documents(database), folder)
            losses.record(database, *put_away_unreadable_game(database), *_examine_profile(folder))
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
    for pattern in (*scratch, f"{folder.backups.name}/**/.*.zip*"):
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
            missing = reached - changes_held(database)
    except DamagedError as error:
        logger.warning("%s", error)
        aside = _set_aside(folder, *sorted(folder.path.glob(f"{folder.database.name}*"), reverse=True))
        return [Loss(Lost.DATABASE, str(aside)), Loss(Lost.EVERYTHING)], aside
    return [Loss(Lost.CHANGES, str(missing))] if missing > 0 else [], None


def _salvage(damaged: Path, database: Database) -> None:
    """Everything counts as lost until this has finished."""
    with suppress(DataError), closing(Database.read_only(damaged)) as source, database.transaction():
        lost = copying.copy_documents(source, database)
        lost += copying.copy_games(source, database, copying.game_numbers(source))
        copying.copy_pictures(source, database)
        losses.record(database, *lost)
        losses.dismiss(database, Lost.EVERYTHING)


def _examine_profile(folder: DataFolder) -> list[Loss]:
    if not folder.profile.exists() or is_whole_zip(folder.profile):
        return []
    _set_aside(folder, folder.profile)
    return [Loss(Lost.PROFILE)]


def _set_aside(folder: DataFolder, *files: Path) -> Path:
    aside = next(path for number in count(1) if not (path := folder.path / f"damaged-{number}").exists())
    try:
        aside.mkdir()
        for file in files:
            file.rename(aside / file.name)
    except OSError as error:
        raise cannot_write(aside, error) from error
    return aside
