"""A table's backups of itself. What seldom changes is written once, to a shelf that they share."""

import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from threading import Event, RLock, Thread

from companion.table.errors import DamagedError, DataError, cannot_write
from companion.table.recovery import archive
from companion.table.recovery.copying import game_numbers
from companion.table.recovery.progress import changes_held
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import Loss
from companion.table.table import Table

logger = logging.getLogger(__name__)

KEPT_OF_EACH_SORT = 3
GAMES_NOT_SHELVED = 3
BACKUP_SECONDS = 600

one_at_a_time = RLock()
"""Held to make or restore a backup."""


class Sort(StrEnum):
    AUTOMATIC = "automatic"
    INTERIM = "interim"
    """Automatic, but made while something is lost, so that it does not push out a copy of that."""
    BEFORE_RESTORE = "before-restore"


def kept_backups(folder: DataFolder, sort: Sort = Sort.AUTOMATIC) -> list[Path]:
    """Newest first. They are numbered, since a Pi's clock drifts."""
    return sorted(folder.backups.glob(f"{sort}-{'[0-9]' * 6}.zip"), reverse=True)


def keep_backup(database: Database, folder: DataFolder, sort: Sort = Sort.AUTOMATIC) -> Path:
    """Add a backup, and only then drop the oldest. Damage that it meets is recorded in `database`."""
    with one_at_a_time, archive.reading(folder) as source:
        try:
            folder.shelf.mkdir(parents=True, exist_ok=True)
            games, lost = _shelve_games(source, folder)
            shelved = archive.Shelved(games, _shelve_profile(folder))
            with archive.checked_file(unfiled := folder.backups / ".unfiled.zip") as file:
                lost += archive.write_archive(source, folder.profile, file, shelved)
            losses.record(database, *lost)
            if sort is Sort.AUTOMATIC and losses.undecided(database):
                sort = Sort.INTERIM
            path = unfiled.rename(_next_path(folder, sort))
            _drop_the_oldest(folder, sort)
        except OSError as error:
            raise cannot_write(folder.backups, error) from error
    return path


def _shelve_games(database: Database, folder: DataFolder) -> tuple[dict[int, str], list[Loss]]:
    playing = database.rows("SELECT game FROM entries ORDER BY rowid DESC LIMIT 1")
    shelved, lost = {}, []
    for game in game_numbers(database)[:-GAMES_NOT_SHELVED]:
        latest = database.rows(
            "SELECT entries.id, entries.checksum, games.checksum FROM entries JOIN games ON game = games.id "
            "WHERE game = ? ORDER BY entries.id DESC LIMIT 1",
            game,
        )
        if latest and (game,) not in playing:
            path = folder.shelf / f"{game}-{'-'.join(map(str, latest[0]))}.zip"
            if not archive.is_whole_zip(path):
                with archive.checked_file(path) as file:
                    lost += archive.write_game(database, game, file)
            shelved[game] = path.name
    return shelved, lost


def _shelve_profile(folder: DataFolder) -> str | None:
    if not archive.is_whole_zip(folder.profile):
        return None
    contents = folder.profile.read_bytes()
    path = folder.shelf / f"dice-{zlib.crc32(contents):08x}.zip"
    if not archive.is_whole_zip(path):
        with archive.checked_file(path) as file:
            file.write(contents)
    return path.name


def _next_path(folder: DataFolder, sort: Sort) -> Path:
    newest = next((int(path.stem.rpartition("-")[2]) for path in kept_backups(folder, sort)), 0)
    return folder.backups / f"{sort}-{newest + 1:06}.zip"


def _drop_the_oldest(folder: DataFolder, sort: Sort) -> None:
    outdated = kept_backups(folder, Sort.INTERIM) if sort is Sort.AUTOMATIC else []
    for path in kept_backups(folder, sort)[KEPT_OF_EACH_SORT:] + outdated:
        path.unlink()
    wanted: set[str | None] = set()
    for path in folder.backups.glob("*.zip"):
        with suppress(DamagedError), archive.open_archive(path, path.name, folder.backups) as kept:
            wanted.update(kept.shelved.games.values(), [kept.shelved.profile])
    for path in folder.shelf.iterdir():
        if path.name not in wanted:
            path.unlink()


@contextmanager
def automatic_backups(table: Table, folder: DataFolder, seconds: float = BACKUP_SECONDS) -> Iterator[None]:
    """Back up when a game ends, every so often while anything is changing, and at the end."""
    due, stopping = Event(), Event()
    was_over = True

    def notice_the_end() -> None:
        nonlocal was_over
        game = table.snapshot.game
        over = game is not None and game.status.over and not game.practice
        if over and not was_over:
            due.set()
        was_over = over

    def version() -> tuple[int, int]:
        taught = folder.profile.stat().st_mtime_ns if folder.profile.exists() else 0
        return changes_held(table.database), taught

    def run(saved: tuple[int, int]) -> None:
        last = False
        while not last:
            due.wait(seconds)
            due.clear()
            last = stopping.is_set()
            try:
                if (now := version()) != saved:
                    keep_backup(table.database, folder)
                    saved = now
            except DataError as error:
                logger.warning("No automatic backup: %s", error)

    table.subscribe(notice_the_end)
    thread = Thread(target=run, args=(version(),), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        due.set()
        thread.join()
