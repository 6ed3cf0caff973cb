"""A table's backups of itself. What seldom changes is written once, to a shelf that they share."""

import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from threading import Event, RLock

from companion.table.background import in_background
from companion.table.errors import DataError, cannot_write
from companion.table.recovery import archive
from companion.table.recovery.copying import game_numbers
from companion.table.recovery.search import Search
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.storage.generations import changes_held
from companion.table.storage.losses import Loss, Lost
from companion.table.table import Table
from vision.files import move
from vision.worker.libc import return_free_memory

logger = logging.getLogger(__name__)

KEPT_OF_EACH_SORT = 3
GAMES_NOT_SHELVED = 3
BACKUP_SECONDS = 600
_NUMBERED = f"*-{'[0-9]' * 6}.zip"

one_at_a_time = RLock()
"""Held to make or restore a backup."""


class Sort(StrEnum):
    AUTOMATIC = "automatic"
    BEFORE_RESTORE = "before-restore"


def kept_backups(folder: DataFolder, sort: Sort | None = None) -> list[Path]:
    """Newest first. They go by the changes that they hold and by number, since a Pi's clock drifts."""
    paths = [path for path in folder.backups.glob(_NUMBERED) if sort in (None, sort_of(path))]
    return sorted(paths, key=lambda path: (archive.manifest_of(path).changes, path.name), reverse=True)


def sort_of(path: Path) -> Sort:
    return Sort.BEFORE_RESTORE if path.name.startswith(Sort.BEFORE_RESTORE) else Sort.AUTOMATIC


def backups_to_search(folder: DataFolder) -> list[Path]:
    """Newest first, and back to the last restore: what that replaced was not lost."""
    backups = kept_backups(folder)
    changes = {path: archive.manifest_of(path).changes for path in backups}
    restored_at = max((changes[path] for path in backups if sort_of(path) is Sort.BEFORE_RESTORE), default=0)
    since = [path for path in backups if changes[path] > restored_at and archive.is_whole_zip(path)]
    return [path for path in backups if not 0 < changes[path] <= restored_at] if since else backups


def shelved_games(folder: DataFolder) -> list[Path]:
    return sorted(folder.shelf.glob("[0-9]*.zip"))


def keep_backup(database: Database, folder: DataFolder, sort: Sort = Sort.AUTOMATIC) -> Path:
    """Add a backup, and only then drop old ones. Damage that it meets is recorded in `database`."""
    with one_at_a_time, archive.reading(folder) as source:
        try:
            folder.shelf.mkdir(parents=True, exist_ok=True)
            games, lost = _shelve_games(source, folder)
            lost += examine_profile(folder)
            manifest = archive.Manifest(games, _shelve_profile(folder), changes_held(source))
            with archive.checked_file(path := _next_path(folder, sort)) as file:
                lost += archive.write_archive(source, folder.profile, file, manifest)
            losses.record(database, *lost)
            _drop_the_spare(folder, Search(source), path)
        except OSError as error:
            raise cannot_write(folder.backups, error) from error
    return path


def lost_profile(folder: DataFolder) -> Path:
    """Where the last good copy of a lost profile waits for the host's decision."""
    return folder.backups / "lost.profile"


def examine_profile(folder: DataFolder) -> list[Loss]:
    """If it is damaged or has gone, save its last good copy before newer backups push that out."""
    lost = lost_profile(folder)
    if archive.is_whole_zip(folder.profile):
        return [Loss(Lost.PROFILE)] if lost.exists() else []
    damaged, copies = folder.profile.exists(), (_profile_in(path, folder) for path in kept_backups(folder))
    good = next((copy for copy in copies if copy and archive.is_whole_zip(BytesIO(copy))), None)
    saved_already = lost.exists() and lost.read_bytes() == good
    if good and not saved_already and (damaged or not _retired(folder, good).exists()):
        with archive.checked_file(_retired(folder, good) if lost.exists() else lost) as file:
            file.write(good)
    if damaged:
        set_aside(folder, folder.profile)
    return [Loss(Lost.PROFILE)] if damaged or lost.exists() else []


def retire_profile(folder: DataFolder, path: Path) -> Path | None:
    """Keep a profile that has been decided against, since it may be the only copy."""
    try:
        return move(path, _retired(folder, path.read_bytes())) if path.exists() else None
    except OSError as error:
        raise cannot_write(folder.backups, error) from error


def set_aside(folder: DataFolder, *files: Path) -> Path:
    aside = next(path for number in count(1) if not (path := folder.path / f"damaged-{number}").exists())
    try:
        aside.mkdir()
        for file in files:
            move(file, aside / file.name)
    except OSError as error:
        raise cannot_write(aside, error) from error
    return aside


def _retired(folder: DataFolder, profile: bytes) -> Path:
    return folder.backups / f"dice-{zlib.crc32(profile):08x}.profile"


def _profile_in(path: Path, folder: DataFolder) -> bytes | None:
    with suppress(DataError), archive.open_archive(path, path.name) as backup:
        return backup.profile(folder.shelf)
    return None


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
    numbers = (int(path.stem[-6:]) for path in folder.backups.glob(_NUMBERED) if sort_of(path) is sort)
    return folder.backups / f"{sort}-{max(numbers, default=0) + 1:06}.zip"


def _drop_the_spare(folder: DataFolder, search: Search, newest: Path) -> None:
    """Beyond the last few of each sort, a file goes once the newest backup has everything that it holds."""
    backups, latest = kept_backups(folder), archive.manifest_of(newest)
    recent = [path for sort in Sort for path in kept_backups(folder, sort)[:KEPT_OF_EACH_SORT]]
    checked = dict.fromkeys(latest.games.values(), False)

    def holds_more(shelved: str) -> bool:
        if shelved not in checked:
            checked[shelved] = bool(list(search.games(folder.shelf / shelved)))
        return checked[shelved]

    wanted: set[str | None] = set()
    for path in backups:
        manifest = archive.manifest_of(path)
        with suppress(DataError):  # a newer release's is left alone
            needed = any([*search.documents(path), path in (*recent, newest)]) or any([*search.games(path)])
            needed |= sort_of(path) is Sort.BEFORE_RESTORE and manifest.profile not in (None, latest.profile)
            needed = needed or any(map(holds_more, manifest.games.values()))
            if not (needed or (search.lost and path in search.damaged)):  # that one has yet to be named
                path.unlink()
                continue
        wanted.update(manifest.games.values(), [manifest.profile])
    games = shelved_games(folder)
    for path in folder.shelf.iterdir():
        with suppress(DataError):
            if path.name not in wanted and not (path in games and holds_more(path.name)):
                path.unlink()


@contextmanager
def automatic_backups(table: Table, folder: DataFolder, seconds: float = BACKUP_SECONDS) -> Iterator[None]:
    """Back up when a game ends, every so often while anything is changing, and at the end."""
    due = Event()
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

    def run(saved: tuple[int, int], stopping: Event) -> None:
        last = False
        while not last:
            due.wait(seconds)
            due.clear()
            last = stopping.is_set()
            try:
                if (now := version()) != saved:
                    keep_backup(table.database, folder)
                    saved = now
                    return_free_memory()
            except DataError as error:
                logger.warning("No automatic backup: %s", error)

    table.subscribe(notice_the_end)
    with in_background("backups", partial(run, version()), wake=due):
        yield
