"""The data folder: where each file lives, and how files are replaced safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkstemp

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from companion.games.messages import say
from companion.table.errors import DataError
from vision.files import move


def default_data_path() -> Path:
    return user_data_path("proxima-companion", appauthor=False)


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "table.db"

    @property
    def profile(self) -> Path:
        return self.path / "dice.profile"

    @property
    def codes(self) -> Path:
        return self.path / "codes.json"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def shelf(self) -> Path:
        return self.backups / "shelf"

    @property
    def progress(self) -> Path:
        return self.path / "progress"

    @property
    def demo(self) -> Path:
        return self.path / "demo"

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other servers out. The system lets go of the lock however this process ends."""
        self.create()
        lock = FileLock(self.path / "server.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise DataError(
                say("A table is already running on %(path)s. Stop it first.", path=str(self.path))
            ) from None
        except OSError as error:
            raise self._unusable(error) from error
        try:
            yield
        finally:
            lock.release()

    def _unusable(self, error: OSError) -> DataError:
        return DataError(
            say("Cannot keep data in %(path)s: %(cause)s.", path=str(self.path), cause=str(error.strerror))
        )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file, readable by its owner alone, that replaces `path` whole or not at all."""
    handle, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
    scratch = Path(name)
    try:
        try:
            yield scratch
            os.fsync(handle)
        finally:
            os.close(handle)  # Windows neither moves nor deletes an open file
        move(scratch, path)
        _sync_folder(path.parent)
    finally:
        scratch.unlink(missing_ok=True)


def _sync_folder(path: Path) -> None:
    with suppress(PermissionError):  # Windows cannot open a folder
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
