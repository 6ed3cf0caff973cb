"""Replacing everything with a backup: all of it or none, even if the power goes."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from uuid import uuid4

from companion.games.messages import Message, RefusalError, say
from companion.games.model import Versioned
from companion.table.errors import DamagedError, cannot_write, newer_format
from companion.table.recovery import copying
from companion.table.recovery.archive import Archive, open_archive, work_folder
from companion.table.recovery.backups import Sort, keep_backup, one_at_a_time
from companion.table.recovery.progress import HighWaterMark
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.documents import Documents
from companion.table.storage.folder import DataFolder, replacing
from companion.table.storage.losses import Loss, Lost
from companion.table.table import ON_THE_TABLE, OnTheTable, Table
from vision.worker.profile_check import Fitness, check_profile

_RESTORED = "restored"


class RestoredProfile(Versioned):
    """Names the file that replaces the profile, once the database that holds this has been committed."""

    file: str = ""


@dataclass(frozen=True)
class Restored:
    replaced: Path
    """A backup of what was there."""
    warnings: tuple[Message, ...]


def restore_backup(table: Table, folder: DataFolder, source: Path | IO[bytes], name: str) -> Restored:
    shelf = source.parent / folder.shelf.name if isinstance(source, Path) else folder.shelf
    with one_at_a_time, work_folder(folder) as work, closing(Database(work / "staged.db")) as staged:
        try:
            with open_archive(source, name, work) as archive:
                lost = _stage(archive, staged, shelf, work)
                profile = archive.profile(shelf)
        except DamagedError as error:
            message = say(
                "%(name)s was not restored, and nothing has changed: %(why)s", name=name, why=error.message
            )
            raise DamagedError(message) from error
        warnings = [loss.message for loss in (*lost, *put_away_unreadable_game(staged))]
        fitness = _fitness(profile, folder.profile)
        if fitness is Fitness.NEWER:
            raise newer_format(name)
        if fitness is Fitness.DAMAGED:  # dice can be taught again and games cannot, so the rest goes ahead
            warnings.append(say("The backup was restored, except for its dice profile, which is damaged."))
        replaced = keep_backup(table.database, folder, Sort.BEFORE_RESTORE)
        _commit(table, folder, staged, profile if fitness is Fitness.READABLE else None)
    return Restored(replaced, tuple(warnings))


def finish_restore(documents: Documents, folder: DataFolder) -> None:
    """Put in place the profile of a restore that was committed, and drop that of any other."""
    committed = documents.load(_RESTORED, RestoredProfile).file
    for waiting in folder.path.glob(".restored-*"):
        if waiting.name == committed:
            waiting.replace(folder.profile)
        else:
            waiting.unlink()


def put_away_unreadable_game(database: Database) -> list[Loss]:
    """Clear the table if the game on it cannot be opened, so that the other games still can."""
    try:
        Table(database)
    except RefusalError:
        documents = Documents(database)
        number = documents.load(ON_THE_TABLE, OnTheTable).game
        documents.save(ON_THE_TABLE, OnTheTable())
        return [Loss(Lost.GAME, str(number))]
    return []


def _stage(archive: Archive, staged: Database, shelf: Path, work: Path) -> list[Loss]:
    with staged.transaction():
        lost = _copy_parts(archive, staged)
        for game, name in archive.shelved.games.items():
            try:
                with open_archive(shelf / name, name, work) as shelved:
                    lost += _copy_parts(shelved, staged)
            except DamagedError:
                lost.append(Loss(Lost.GAME, str(game)))
        losses.record(staged, *lost)
    return lost


def _copy_parts(archive: Archive, staged: Database) -> list[Loss]:
    lost = []
    for name in archive.parts:
        with archive.open(name) as part:
            lost += copying.copy_documents(part, staged)
            lost += copying.copy_games(part, staged, copying.game_numbers(part))
            copying.copy_pictures(part, staged)
    return lost


def _fitness(profile: Path | None, present: Path) -> Fitness | None:
    """`None` where the backup brings no other profile than the present one."""
    if profile is None:
        return None
    with suppress(OSError):
        if profile.read_bytes() == present.read_bytes():
            return None
    return check_profile(profile)


def _commit(table: Table, folder: DataFolder, staged: Database, profile: Path | None) -> None:
    """The database's commit decides. All that follows it is a rename, which the next start can do too."""
    try:
        if profile:
            waiting = folder.path / f".restored-{uuid4().hex}"
            with replacing(waiting) as scratch:
                scratch.write_bytes(profile.read_bytes())
            Documents(staged).save(_RESTORED, RestoredProfile(file=waiting.name))
        with table.reloading():
            HighWaterMark(folder.progress).clear()
            table.database.overwrite_with(staged)
    except OSError as error:
        raise cannot_write(folder.profile, error) from error
    finally:
        finish_restore(table.documents, folder)
