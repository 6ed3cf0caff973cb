"""A backup file: a zip of the documents, each game, and the dice profile."""

import json
import lzma
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from companion.games.messages import say
from companion.table.errors import DamagedError, DataError, cannot_write, newer_format
from companion.table.recovery import copying
from companion.table.recovery.passwords import CAMERA_SETTINGS, without_password
from companion.table.storage.database import Database
from companion.table.storage.documents import SET_ASIDE
from companion.table.storage.folder import DataFolder, replacing
from companion.table.storage.losses import Loss, Lost

FORMAT = 2
LARGEST_FILE = 256 * 2**20
LARGEST_UNPACKED = 1024 * 2**20

_MANIFEST, _DOCUMENTS, _PROFILE = "backup.json", "table.db", "dice.profile"
_LARGEST_MANIFEST = 2**20
_NOT_A_ZIP = (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, lzma.LZMAError, zlib.error)


@dataclass(frozen=True)
class Manifest:
    games: Mapping[int, str] = field(default_factory=dict)
    """With `profile`, what the backup does not hold, by the names of the files on the shelf that do."""
    profile: str | None = None
    changes: int = 0
    """How far the database had got, in a backup that the table keeps. Releases 1 and 2 did not say."""


_STANDS_ALONE = Manifest()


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
    database: Database, profile: Path, file: IO[bytes], manifest: Manifest = _STANDS_ALONE
) -> list[Loss]:
    """Only a backup that stands alone has the pictures of doubtful dice."""
    with _new_archive(file, manifest) as archive:
        with _part(archive, _DOCUMENTS) as part:
            lost = copying.copy_documents(database, part, _fit_to_carry)
            if manifest == _STANDS_ALONE:
                copying.copy_pictures(database, part)
        for number in copying.game_numbers(database):
            if number not in manifest.games:
                lost += _add_game(archive, database, number)
        if profile.exists() and not manifest.profile:
            if is_whole_zip(profile):
                archive.writestr(_PROFILE, profile.read_bytes())
            else:
                lost.append(Loss(Lost.PROFILE))
    return lost


def write_game(database: Database, number: int, file: IO[bytes]) -> list[Loss]:
    with _new_archive(file, _STANDS_ALONE) as archive:
        return _add_game(archive, database, number)


def is_whole_zip(path: Path | IO[bytes]) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.testzip() is None
    except (OSError, *_NOT_A_ZIP):
        return False


class Archive:
    """A backup being read, in memory, so that a full disk is no obstacle.

    Its methods raise `DamagedError` with the reason alone.
    """

    def __init__(self, file: ZipFile, name: str) -> None:
        self._file = file
        with _unpacking():
            sizes = [member.file_size for member in file.infolist()]
            if sum(sizes) > LARGEST_UNPACKED or max(sizes) > LARGEST_FILE:
                raise DamagedError(say("it is too large"))
            with file.open(_MANIFEST) as member:
                fields = json.loads(member.read(_LARGEST_MANIFEST))
            if fields["format"] > FORMAT:
                raise newer_format(name)
            self.manifest = Manifest(
                {int(game): Path(kept).name for game, kept in fields.get("shelved_games", {}).items()},
                Path(fields.get("shelved_profile") or "").name or None,
                int(fields.get("changes", 0)),
            )
            self.parts = [str(part) for part in fields.get("parts", [_DOCUMENTS])]
            """Databases that hold everything between them. The first release wrote only one."""
            self._has_profile = fields.get("profile", _PROFILE in file.namelist())

    def profile(self, shelf: Path) -> bytes | None:
        """One that is missing from the shelf comes out empty, and so counts as damaged."""
        if self.manifest.profile:
            with suppress(OSError):
                return (shelf / self.manifest.profile).read_bytes()
            return b""
        return self._read(_PROFILE) if self._has_profile else None

    @contextmanager
    def open(self, part: str = _DOCUMENTS) -> Iterator[Database]:
        with closing(Database.in_memory(Path(part), self._read(part))) as database:
            database.check()
            yield database

    def _read(self, member: str) -> bytes:
        with _unpacking(), self._file.open(member) as packed:
            return packed.read(LARGEST_FILE)


@contextmanager
def open_archive(source: Path | IO[bytes], name: str) -> Iterator[Archive]:
    with _unpacking():
        file = ZipFile(source)
    with file:
        yield Archive(file, name)


def manifest_of(path: Path) -> Manifest:
    """An empty one, if the backup cannot be read."""
    with suppress(DataError), open_archive(path, path.name) as archive:
        return archive.manifest
    return Manifest()


def remove_password(path: Path) -> None:
    """From a backup that the second release kept."""
    with open_archive(path, path.name) as backup, backup.open() as documents:
        stored = copying.stored_documents(documents)
        if copying.game_numbers(documents):
            return  # the first release's, which had no network cameras
        if all(_fit_to_carry(name, body) == body for _, name, body in stored if body):
            return
        saved = path.stat()
        with _unpacking(), ZipFile(path) as old, ZipFile(clean := BytesIO(), "w", ZIP_DEFLATED) as new:
            with _part(new, _DOCUMENTS) as part:
                copying.copy_documents(documents, part, _fit_to_carry)
            for member in old.infolist():
                if member.filename != _DOCUMENTS:
                    new.writestr(member, old.read(member))
    with checked_file(path) as file:
        file.write(clean.getvalue())
    os.utime(path, ns=(saved.st_atime_ns, saved.st_mtime_ns))


@contextmanager
def _new_archive(file: IO[bytes], manifest: Manifest) -> Iterator[ZipFile]:
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        yield archive
        # A zip's own list of members has no checksum.
        members = archive.namelist()
        fields = {
            "format": FORMAT,
            "parts": [member for member in members if member != _PROFILE],
            "profile": _PROFILE in members,
            "shelved_games": manifest.games,
            "shelved_profile": manifest.profile,
            "changes": manifest.changes,
        }
        archive.writestr(_MANIFEST, json.dumps(fields))


def _fit_to_carry(name: str, body: str) -> str | None:
    if name == SET_ASIDE + CAMERA_SETTINGS:
        return None
    return without_password(body) if name == CAMERA_SETTINGS else body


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
