"""How far the database had got, kept outside it. SQLite drops a damaged write-ahead log's tail in silence."""

import os
from contextlib import suppress
from pathlib import Path

from companion.table.storage.database import Database
from companion.table.storage.schema import checksum


def changes_held(database: Database) -> int:
    """Grows with every entry and every saved document."""
    [(changes,)] = database.rows(
        "SELECT ifnull((SELECT max(rowid) FROM entries), 0) + ifnull((SELECT max(rowid) FROM documents), 0)"
    )
    return int(changes)


class HighWaterMark:
    """Written after each commit and never flushed, so it may lag behind the database but cannot lead it."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> int:
        with suppress(OSError, ValueError):
            changes, check = map(int, self._path.read_bytes().split())
            return changes if check == checksum(changes) else 0
        return 0

    def follow(self, database: Database) -> None:
        changes = changes_held(database)
        with suppress(OSError):  # the commit stands, even on a disk that is now full
            file = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o644)
            try:
                os.write(file, b"%20d %10d\n" % (changes, checksum(changes)))
            finally:
                os.close(file)

    def clear(self) -> None:
        """Before the database goes back on purpose."""
        self._path.unlink(missing_ok=True)
