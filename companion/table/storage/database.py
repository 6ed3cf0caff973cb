"""The SQLite file: its schema, its version, and transactions that survive a power cut."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from companion.games.messages import say
from companion.table.errors import DamagedError, DataError, newer_format

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"PXCO")
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, rules TEXT NOT NULL, summary TEXT NOT NULL, kit BLOB NOT NULL,
    opening BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS entries (
    game INTEGER NOT NULL REFERENCES games, id INTEGER NOT NULL, uid TEXT, entry TEXT NOT NULL, state BLOB,
    UNIQUE (game, id), UNIQUE (game, uid)
);
CREATE TABLE IF NOT EXISTS documents (name TEXT PRIMARY KEY, format INTEGER NOT NULL, body TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS pictures (id INTEGER PRIMARY KEY, die TEXT UNIQUE NOT NULL, jpeg BLOB NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Database:
    """One connection, used by one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = RLock()
        if path.is_file() and not path.stat().st_size:  # SQLite would take it for a new database
            raise self._damaged("it is empty")
        with self._explained():
            self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except DataError:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @property
    def changes(self) -> int:
        """A number that grows with every write."""
        return self._connection.total_changes

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on disk when the outermost block ends, or none of it is."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                self.rows("COMMIT")
            finally:
                self._connection.rollback()

    def check(self) -> None:
        """Raise `DamagedError` unless every page of the file makes sense."""
        [(verdict,)] = self.rows("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy. It has a connection of its own, so that play goes on meanwhile."""
        with self._explained(), closing(sqlite3.connect(self.path)) as source:
            source.execute("VACUUM INTO ?", [str(path)])

    def overwrite_with(self, other: "Database") -> None:
        with self._lock, self._explained():
            other._connection.backup(self._connection)

    def _prepare(self) -> None:
        [(application,)] = self.rows("PRAGMA application_id")
        [(version,)] = self.rows("PRAGMA user_version")
        empty = not self.rows("SELECT 1 FROM sqlite_master")
        if not empty and application != _APPLICATION_ID:
            raise self._damaged("it belongs to another program")
        if version > FORMAT:
            raise newer_format(self.path.name)
        self.rows("PRAGMA journal_mode = WAL")
        self.rows("PRAGMA synchronous = FULL")  # NORMAL can lose the last commits when the power goes
        self.rows("PRAGMA trusted_schema = OFF")  # a restored file may have come from anywhere
        if empty:
            with self._explained():
                self._connection.executescript(_SCHEMA)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE:
                raise self._damaged(str(error)) from error
            if code == sqlite3.SQLITE_FULL:
                message = say("The disk is full, so nothing was saved. Free some space and try again.")
            else:
                message = say(
                    "Cannot use %(path)s (%(cause)s), so nothing was saved. The disk may be full or failing.",
                    path=str(self.path),
                    cause=str(error),
                )
            raise DataError(message) from error

    def _damaged(self, cause: str) -> DamagedError:
        return DamagedError(say("%(path)s is damaged: %(cause)s.", path=self.path.name, cause=cause))
