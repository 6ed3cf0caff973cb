"""The host's decision after a loss: bring back what the backups hold, or carry on without it."""

from contextlib import suppress
from pathlib import Path

from companion.table.errors import DataError, cannot_write
from companion.table.recovery.archive import is_whole_zip, manifest_of
from companion.table.recovery.backups import (
    backups_to_search,
    keep_backup,
    lost_profile,
    one_at_a_time,
    retire_profile,
    shelved_games,
)
from companion.table.recovery.passwords import CAMERA_SETTINGS, lacks_password
from companion.table.recovery.search import Search
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import Loss, Lost
from companion.table.table import ON_THE_TABLE, OnTheTable, Table
from vision.files import move


def newest_good_backup(folder: DataFolder) -> Path | None:
    return next(filter(is_whole_zip, backups_to_search(folder)), None)


def mend(table: Table, folder: DataFolder) -> list[Loss]:
    """Add whatever any backup has and the table lacks, undoing nothing. Returns what is still lost."""
    database = table.database
    with one_at_a_time:
        with table.reloading(), database.transaction():
            search = Search(database)
            _repair(search, folder)
            if table.documents.load(ON_THE_TABLE, OnTheTable).game is None:
                table.documents.save(ON_THE_TABLE, OnTheTable(game=search.interrupted))
            displaced = _put_back_profile(search, folder)
            losses.dismiss(database)
        with suppress(DataError):  # the automatic ones will try again
            keep_backup(database, folder)
    named = (Lost.GAME, Lost.DOCUMENT, Lost.PROFILE)
    return [
        *(loss for loss in search.lost if loss.kind in named and loss not in search.found),
        *(Loss(Lost.BACKUP, path.name) for path in dict.fromkeys(search.damaged)),
        *displaced,
        *missing_password(database),
    ]


def carry_on(table: Table, folder: DataFolder) -> None:
    """The backups that hold what was lost stay among the kept copies."""
    with one_at_a_time:
        retire_profile(folder, lost_profile(folder))
        losses.dismiss(table.database)


def missing_password(database: Database) -> list[Loss]:
    rows = database.rows("SELECT body FROM documents WHERE name = ?", CAMERA_SETTINGS)
    return [Loss(Lost.PASSWORD) for (body,) in rows if lacks_password(body)]


def _repair(search: Search, folder: DataFolder) -> None:
    backups = backups_to_search(folder)
    # A file that no backup names may belong to one whose list is damaged.
    named = {name for path in folder.backups.glob("*.zip") for name in manifest_of(path).games.values()}
    searched: set[str] = set()
    for path in backups:
        for repair in search.documents(path):
            repair()
        shelved = [name for name in manifest_of(path).games.values() if name not in searched]
        searched.update(shelved)
        for source in (*(folder.shelf / name for name in shelved), path):
            for repair in search.games(source):
                repair()
    for path in shelved_games(folder):
        for repair in () if path.name in named else search.games(path):
            repair()


def _put_back_profile(search: Search, folder: DataFolder) -> list[Loss]:
    """Two profiles cannot be merged, so one that has been taught meanwhile is set aside, and named."""
    if not is_whole_zip(kept := lost_profile(folder)):
        return []
    newer = retire_profile(folder, folder.profile)
    try:
        move(kept, folder.profile)
    except OSError as error:
        raise cannot_write(folder.profile, error) from error
    search.found.add(Loss(Lost.PROFILE))
    return [Loss(Lost.NEWER_PROFILE, str(newer))] if newer else []
