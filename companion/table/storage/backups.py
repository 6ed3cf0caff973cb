"""One file that carries everything: games, settings, libraries and the dice profile."""

import json
import lzma
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from companion.games.messages import Message, RefusalError, say
from companion.table.errors import DamagedError, cannot_write, newer_format
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder, replacing
from companion.table.table import Table, checked_table
from vision.worker.profile_check import Fitness, check_profile

FORMAT = 1
LARGEST_FILE = 256 * 2**20
LARGEST_UNPACKED = 1024 * 2**20
KEPT_OF_EACH_SORT = 3

_MANIFEST, _DATABASE, _PROFILE = "backup.json", "table.db", "dice.profile"
_NOT_A_BACKUP = (
    BadZipFile,
    EOFError,
    KeyError,
    RuntimeError,
    TypeError,
    ValueError,
    lzma.LZMAError,
    zlib.error,
)


@dataclass(frozen=True)
class Restored:
    replaced: Path
    """A backup of what was there."""
    warning: Message | None


@contextmanager
def work_folder(folder: DataFolder) -> Iterator[Path]:
    """Beside the data, since a Pi's /tmp may be small."""
    try:
        work = TemporaryDirectory(dir=folder.path, prefix=".backup-")
    except OSError as error:
        raise cannot_write(folder.path, error) from error
    with work:
        yield Path(work.name)


def write_backup(database: Database, folder: DataFolder, path: Path) -> None:
    try:
        with replacing(path) as scratch, work_folder(folder) as work:
            copy = work / _DATABASE
            database.copy_to(copy)
            with ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
                archive.write(copy, _DATABASE)
                if folder.profile.exists():
                    archive.write(folder.profile, _PROFILE)
    except OSError as error:
        raise cannot_write(path, error) from error


def keep_backup(database: Database, folder: DataFolder, sort: str = "automatic") -> Path:
    """Add a backup to the data folder's own, and drop the oldest. They are numbered: a Pi's clock drifts."""
    earlier = kept_backups(folder, sort)
    number = int(earlier[-1].stem.rpartition("-")[2]) + 1 if earlier else 1
    path = folder.backups / f"{sort}-{number:06}.zip"
    try:
        folder.backups.mkdir(exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
    write_backup(database, folder, path)
    for old in [*earlier, path][:-KEPT_OF_EACH_SORT]:
        old.unlink()
    return path


def kept_backups(folder: DataFolder, sort: str = "automatic") -> list[Path]:
    """Oldest first."""
    return sorted(folder.backups.glob(f"{sort}-{'[0-9]' * 6}.zip"))


def restore_backup(table: Table, folder: DataFolder, source: Path | IO[bytes], name: str) -> Restored:
    """Replace everything, once the whole backup has been checked."""
    with _unpacked(source, name, folder) as work, closing(_checked(work / _DATABASE, name)) as database:
        fitness = _fitness(work / _PROFILE, folder.profile)
        if fitness is Fitness.NEWER:
            raise newer_format(name)
        replaced = keep_backup(table.database, folder, "before-restore")
        if fitness is Fitness.READABLE:
            try:
                with replacing(folder.profile) as scratch:
                    shutil.copyfile(work / _PROFILE, scratch)
            except OSError as error:
                raise cannot_write(folder.profile, error) from error
        table.overwrite_with(database)
    # Dice can be taught again and games cannot, so a damaged profile does not hold back the rest.
    left_out = say("The backup was restored, except for its dice profile, which is damaged.")
    return Restored(replaced, left_out if fitness is Fitness.DAMAGED else None)


def _fitness(profile: Path, present: Path) -> Fitness | None:
    """`None` where the backup brings no other profile than the present one."""
    if not profile.exists():
        return None
    with suppress(OSError):
        if profile.read_bytes() == present.read_bytes():
            return None
    return check_profile(profile)


@contextmanager
def _unpacked(source: Path | IO[bytes], name: str, folder: DataFolder) -> Iterator[Path]:
    with work_folder(folder) as work:
        try:
            with ZipFile(source) as archive:
                _extract(archive, name, work)
        except _NOT_A_BACKUP as error:
            raise _not_restored(name, say("it is damaged, or is not a backup")) from error
        except OSError as error:
            raise _not_restored(name, str(error.strerror or error)) from error
        yield work


def _extract(archive: ZipFile, name: str, work: Path) -> None:
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise _not_restored(name, say("it is too large"))
    with archive.open(_MANIFEST) as manifest:
        if json.loads(manifest.read(4096))["format"] > FORMAT:
            raise newer_format(name)
    archive.extract(_DATABASE, work)
    if _PROFILE in archive.namelist():
        archive.extract(_PROFILE, work)


def _checked(path: Path, name: str) -> Database:
    try:
        return checked_table(path).database
    except RefusalError as error:
        raise _not_restored(name, error.message) from error


def _not_restored(name: str, why: str | Message) -> DamagedError:
    return DamagedError(
        say("%(name)s was not restored, and nothing has changed: %(why)s", name=name, why=why)
    )
