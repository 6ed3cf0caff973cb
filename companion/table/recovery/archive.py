"""A backup file: a zip of the documents, each game, and the dice profile."""

import json
import lzma
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from companion.games.messages import say
from companion.table.errors import DamagedError, cannot_write, newer_format
from companion.table.recovery import copying
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder, replacing
from companion.table.storage.losses import Loss, Lost

FORMAT = 2
LARGEST_FILE = 256 * 2**20
LARGEST_UNPACKED = 1024 * 2**20

_MANIFEST, _DOCUMENTS, _PROFILE = "backup.json", "table.db", "dice.profile"
_LARGEST_MANIFEST = 2**20
_NOT_A_ZIP = (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, lzma.LZMAError, zlib.error)


@dataclass(frozen=True)
class Shelved:
    """What a backup does not hold, by the names of the files on the shelf that do."""

    games: Mapping[int, str] = field(default_factory=dict)
    profile: str | None = None


_NOTHING_SHELVED = Shelved()


def write_backup(folder: DataFolder, path: Path) -> list[Loss]:
    """A file that stands alone. Returns what was too damaged to go in."""
    with reading(folder) as database, checked_file(path) as file:
        return write_archive(database, folder.profile, file)


@contextmanager
def reading(folder: DataFolder) -> Iterator[Database]:
    """The data at one moment, on a connection of its own so that play goes on meanwhile."""
    with closing(Database.read_only(folder.database)) as database:
        database.rows("BEGIN")
        yield database


@contextmanager
def checked_file(path: Path) -> Iterator[IO[bytes]]:
    """A zip that takes its name only once it has been read back."""
    try:
        with replacing(path) as scratch:
            with scratch.open("wb") as file:
                yield file
            if not is_whole_zip(scratch):
                raise DamagedError(say("%(path)s did not read back as it was written.", path=str(path)))
    except OSError as error:
        raise cannot_write(path, error) from error


def write_archive(
    database: Database, profile: Path, file: IO[bytes], shelved: Shelved = _NOTHING_SHELVED
) -> list[Loss]:
    """Only a backup that stands alone has the pictures of doubtful dice."""
    with _new_archive(file, shelved) as archive:
        with _part(archive, _DOCUMENTS) as part:
            lost = copying.copy_documents(database, part)
            if shelved == _NOTHING_SHELVED:
                copying.copy_pictures(database, part)
        for number in copying.game_numbers(database):
            if number not in shelved.games:
                lost += _add_game(archive, database, number)
        if profile.exists() and not shelved.profile:
            if is_whole_zip(profile):
                archive.writestr(_PROFILE, profile.read_bytes())
            else:
                lost.append(Loss(Lost.PROFILE))
    return lost


def write_game(database: Database, number: int, file: IO[bytes]) -> list[Loss]:
    with _new_archive(file, _NOTHING_SHELVED) as archive:
        return _add_game(archive, database, number)


def is_whole_zip(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.testzip() is None
    except (OSError, *_NOT_A_ZIP):
        return False


class Archive:
    """A backup being read. Its methods raise `DamagedError` with the reason alone."""

    def __init__(self, file: ZipFile, name: str, work: Path) -> None:
        self._file, self._work = file, work
        with _unpacking():
            if sum(member.file_size for member in file.infolist()) > LARGEST_UNPACKED:
                raise DamagedError(say("it is too large"))
            with file.open(_MANIFEST) as member:
                manifest = json.loads(member.read(_LARGEST_MANIFEST))
            if manifest["format"] > FORMAT:
                raise newer_format(name)
            self.shelved = Shelved(
                {int(game): Path(kept).name for game, kept in manifest.get("shelved_games", {}).items()},
                Path(manifest.get("shelved_profile") or "").name or None,
            )
            self.parts = [str(part) for part in manifest.get("parts", [_DOCUMENTS])]
            """Databases that hold everything between them. The first release wrote only one."""
            self._has_profile = manifest.get("profile", _PROFILE in file.namelist())

    def profile(self, shelf: Path) -> Path | None:
        """One that is missing from the shelf comes out empty, and so counts as damaged."""
        if self.shelved.profile:
            (copy := self._work / _PROFILE).write_bytes(b"")
            with suppress(OSError):
                shutil.copyfile(shelf / self.shelved.profile, copy)
            return copy
        return self._extract(_PROFILE, _PROFILE) if self._has_profile else None

    @contextmanager
    def open(self, part: str) -> Iterator[Database]:
        with closing(Database.read_only(self._extract(part, _DOCUMENTS))) as database:
            database.check()
            yield database

    def _extract(self, member: str, name: str) -> Path:
        with _unpacking(), self._file.open(member) as packed, (self._work / name).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        return self._work / name


@contextmanager
def open_archive(source: Path | IO[bytes], name: str, work: Path) -> Iterator[Archive]:
    """Parts are unpacked into `work`, one at a time."""
    with _unpacking():
        file = ZipFile(source)
    with file:
        yield Archive(file, name, work)


@contextmanager
def work_folder(folder: DataFolder) -> Iterator[Path]:
    """Beside the data, since a Pi's /tmp may be small."""
    try:
        work = TemporaryDirectory(dir=folder.path, prefix=".backup-")
    except OSError as error:
        raise cannot_write(folder.path, error) from error
    with work:
        yield Path(work.name)


@contextmanager
def _new_archive(file: IO[bytes], shelved: Shelved) -> Iterator[ZipFile]:
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        yield archive
        # A zip's own list of members has no checksum.
        members = archive.namelist()
        manifest = {
            "format": FORMAT,
            "parts": [member for member in members if member != _PROFILE],
            "profile": _PROFILE in members,
            "shelved_games": shelved.games,
            "shelved_profile": shelved.profile,
        }
        archive.writestr(_MANIFEST, json.dumps(manifest))


def _add_game(archive: ZipFile, database: Database, number: int) -> list[Loss]:
    with _part(archive, f"games/{number}.db") as part:
        return copying.copy_games(database, part, [number])


@contextmanager
def _part(archive: ZipFile, member: str) -> Iterator[Database]:
    """Built in memory, which spares the card, and works when the card takes no more."""
    with closing(Database.in_memory(Path(member))) as part:
        with part.transaction():
            yield part
        archive.writestr(member, part.serialize())


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (AttributeError, *_NOT_A_ZIP) as error:
        raise DamagedError(say("it is damaged, or is not a backup")) from error
    except OSError as error:
        raise DamagedError(say("%(cause)s", cause=str(error.strerror or error))) from error
