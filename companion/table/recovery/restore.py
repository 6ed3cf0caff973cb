"""Replacing everything with a backup: all of it or none, even if the power goes."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from uuid import uuid4

from companion.games.messages import Message, RefusalError, say
from companion.games.model import Versioned
from companion.table.errors import DamagedError, cannot_write, newer_format
from companion.table.recovery import copying
from companion.table.recovery.archive import Archive, open_archive
from companion.table.recovery.backups import Sort, keep_backup, lost_profile, one_at_a_time, retire_profile
from companion.table.recovery.mending import missing_password
from companion.table.recovery.passwords import CAMERA_SETTINGS, with_password
from companion.table.recovery.search import RESTORED
from companion.table.storage import losses
from companion.table.storage.database import Database
from companion.table.storage.documents import Documents
from companion.table.storage.folder import DataFolder, replacing
from companion.table.storage.generations import begin_generation, changes_held
from companion.table.storage.losses import Loss, Lost
from companion.table.table import ON_THE_TABLE, OnTheTable, Table
from vision.files import move
from vision.worker.profile_check import Fitness, check_profile


class RestoredProfile(Versioned):
    """Names the file that replaces the profile, once the database that holds this has been committed."""

    file: str = ""


@dataclass(frozen=True)
class Restored:
    replaced: Path
    """A backup of what was there."""
    warnings: tuple[Message, ...]


def restore_backup(table: Table, folder: DataFolder, source: Path | IO[bytes], name: str) -> Restored:
    try:
        # Beside the data, since a Pi's /tmp may be small.
        with one_at_a_time, TemporaryDirectory(dir=folder.path, prefix=".backup-") as work:
            return _restore(table, folder, source, name, Path(work))
    except OSError as error:
        raise cannot_write(folder.path, error) from error


def _restore(table: Table, folder: DataFolder, source: Path | IO[bytes], name: str, work: Path) -> Restored:
    shelf = source.parent / folder.shelf.name if isinstance(source, Path) else folder.shelf
    with closing(Database(work / "staged.db")) as staged:
        try:
            with open_archive(source, name) as archive:
                lost = _stage(archive, staged, shelf)
                profile = archive.profile(shelf)
        except DamagedError as error:
            message = say(
                "%(name)s was not restored, and nothing has changed: %(why)s", name=name, why=error.message
            )
            raise DamagedError(message) from error
        _keep_password(staged, table.database)
        lost += (*put_away_unreadable_game(staged), *missing_password(staged))
        warnings = [loss.message for loss in lost]
        fitness = _fitness(profile, folder.profile, work)
        if fitness is Fitness.NEWER:
            raise newer_format(name)
        if fitness is Fitness.DAMAGED:  # dice can be taught again and games cannot, so the rest goes ahead
            warnings.append(say("The backup was restored, except for its dice profile, which is damaged."))
        replaced = keep_backup(table.database, folder, Sort.BEFORE_RESTORE)
        _commit(table, folder, staged, profile if fitness is Fitness.READABLE else None)
    return Restored(replaced, tuple(warnings))


def finish_restore(documents: Documents, folder: DataFolder) -> None:
    """Put in place the profile of a restore that was committed, and drop that of any other."""
    committed = documents.load(RESTORED, RestoredProfile).file
    for waiting in folder.path.glob(".restored-*"):
        if waiting.name == committed:
            retire_profile(folder, lost_profile(folder))
            move(waiting, folder.profile)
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


def _stage(archive: Archive, staged: Database, shelf: Path) -> list[Loss]:
    with staged.transaction():
        lost = _copy_parts(archive, staged)
        for game, name in archive.manifest.games.items():
            try:
                with open_archive(shelf / name, name) as shelved:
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


def _keep_password(staged: Database, present: Database) -> None:
    sql = "SELECT body FROM documents WHERE name = ?"
    for (restored,), (held,) in zip(
        staged.rows(sql, CAMERA_SETTINGS), present.rows(sql, CAMERA_SETTINGS), strict=False
    ):
        staged.insert("documents", None, CAMERA_SETTINGS, with_password(restored, held), replace=True)


def _fitness(profile: bytes | None, present: Path, work: Path) -> Fitness | None:
    """`None` where the backup brings no other profile than the present one."""
    if profile is None or (present.exists() and profile == present.read_bytes()):
        return None
    (work / present.name).write_bytes(profile)
    return check_profile(work / present.name)


def _commit(table: Table, folder: DataFolder, staged: Database, profile: bytes | None) -> None:
    """The database's commit decides. All that follows it is a rename, which the next start can do too."""
    try:
        if profile:
            waiting = folder.path / f".restored-{uuid4().hex}"
            with replacing(waiting) as scratch:
                scratch.write_bytes(profile)
            Documents(staged).save(RESTORED, RestoredProfile(file=waiting.name))
        with table.reloading():
            begin_generation(staged, changes_held(table.database))
            table.database.overwrite_with(staged)
    finally:
        finish_restore(table.documents, folder)
