"""The SQLite file, and transactions that survive a power cut."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, Self

from companion.games.messages import say
from companion.table.errors import DamagedError, DataError, cannot_write, newer_format
from companion.table.storage import schema
from companion.table.storage.folder import replacing

_NOT_THE_FILES_FAULT = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_LAYOUT = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"


class Database:
    """One connection, used by one thread at a time. An earlier format is upgraded as it opens."""

    def __init__(
        self,
        path: Path,
        after_commit: Callable[["Database"], None] = lambda database: None,
        connection: sqlite3.Connection | None = None,
    ) -> None:
        self.path = path
        self._after_commit = after_commit
        self._lock = RLock()
        with _explained(self.path):
            self._connection = connection or _connect(self._created())
        try:
            with self.suspected():
                self._prepare(durable=connection is None)
        except DataError:
            self.close()
            raise

    @classmethod
    def in_memory(cls, name: Path, contents: bytes | None = None) -> Self:
        connection = _connect(":memory:")
        if contents is None:
            connection.deserialize(_empty())
        elif contents:  # SQLite cannot open in memory a file that is marked as having a write-ahead log
            connection.deserialize(b"".join((contents[:18], b"\1\1", memoryview(contents)[20:])))
        return cls(name, connection=connection)

    @classmethod
    def read_only(cls, path: Path) -> Self:
        """It writes nothing beside the file, so it works on a card that is full or has gone read-only."""
        # Windows cannot set a damaged file aside while it is open.
        with _explained(path), ExitStack() as unless_kept:
            connection = file = unless_kept.enter_context(closing(_connect_without_writing(path)))
            if _format(file) in schema.UPGRADE_FROM:
                file.backup(connection := _connect(":memory:"))
            else:
                unless_kept.pop_all()
        return cls(path, connection=connection)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, _explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def stream(self, sql: str, *parameters: object) -> Iterator[Any]:
        """Rows one by one, so that those before a damaged page are not lost with it."""
        with self._lock, _explained(self.path):
            yield from self._connection.execute(sql, parameters)

    def insert(self, table: str, first: int | None, *checked: object, replace: bool = False) -> int:
        """Add a row from its first column and its `CHECKED_COLUMNS`. Returns its rowid."""
        sql = f"{'REPLACE' if replace else 'INSERT'} INTO {table} VALUES (?, ?{', ?' * len(checked)})"
        with self._lock, _explained(self.path):
            return self._connection.execute(sql, (first, schema.checksum(*checked), *checked)).lastrowid or 0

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
            self._after_commit(self)

    def check(self) -> None:
        """Raise `DamagedError` unless the file's pages, tables and indexes make sense."""
        with self.suspected():
            [(verdict,)] = self.rows("PRAGMA integrity_check(1)")
            if verdict != "ok":
                raise self.damaged(verdict.splitlines()[-1])
            if self.rows("PRAGMA user_version") != [(schema.FORMAT,)]:
                raise self.damaged("the number of its format has changed")
            if self.rows(_LAYOUT) != _layout() or self.rows("PRAGMA foreign_key_check"):
                raise self.damaged("its tables are not ours")

    @contextmanager
    def suspected(self) -> Iterator[None]:
        """Our own SQL is right, so within this block any failure of it but the disk's means damage."""
        try:
            yield
        except (DataError, sqlite3.DatabaseError, UnicodeDecodeError) as error:
            cause = error.__cause__ if isinstance(error, DataError) else error
            if cause is None or _code(cause) in (*_NOT_THE_FILES_FAULT, sqlite3.SQLITE_FULL):
                raise
            raise self.damaged(str(cause)) from cause

    def damaged(self, cause: str) -> DamagedError:
        return _damaged(self.path, cause)

    def serialize(self) -> bytes:
        with self._lock, _explained(self.path):
            return self._connection.serialize()

    def overwrite_with(self, other: "Database") -> None:
        """In one transaction."""
        with self._lock, _explained(self.path):
            other._connection.backup(self._connection)
            self._after_commit(self)

    def _created(self) -> Path:
        """Whole or not at all, so that a first start on a full disk leaves nothing that looks damaged."""
        if not self.path.exists():
            try:
                with replacing(self.path) as scratch:
                    scratch.write_bytes(_empty())
            except OSError as error:
                raise cannot_write(self.path, error) from error
        return self.path

    def _prepare(self, *, durable: bool) -> None:
        self._connection.create_function("checksum", -1, schema.checksum, deterministic=True)
        self.rows("PRAGMA trusted_schema = OFF")  # a restored file may have come from anywhere
        [(application,)] = self.rows("PRAGMA application_id")
        version = _format(self._connection)
        if application != schema.APPLICATION_ID or version < 1:
            raise self.damaged("it is empty, or belongs to another program")
        if version > schema.FORMAT:
            raise newer_format(self.path.name)
        self.rows("PRAGMA cache_size = -256")  # kB: the system caches the file too
        if durable:
            self.rows("PRAGMA journal_mode = WAL")
            self.rows("PRAGMA synchronous = FULL")  # NORMAL can lose the last commits when the power goes
        if version < schema.FORMAT:
            with _explained(self.path):
                self._connection.executescript(schema.UPGRADE_FROM[version])


def _connect(target: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(target, isolation_level=None, check_same_thread=False, uri=uri)


def _format(connection: sqlite3.Connection) -> int:
    """A format of ours with other bytes set above it is damage, and no newer release's work."""
    stated: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return stated % 256 if 1 <= stated % 256 <= schema.FORMAT else stated


def _connect_without_writing(path: Path) -> sqlite3.Connection:
    """Even to read, SQLite would create the write-ahead log and its shared index."""
    address = f"{path.resolve().as_uri()}?mode=ro"
    if not Path(f"{path}-wal").exists():
        return _connect(f"{address}&immutable=1", uri=True)
    if Path(f"{path}-shm").exists():
        return _connect(address, uri=True)
    connection = _connect(f"{address}&vfs={'win32' if sys.platform == 'win32' else 'unix'}-none", uri=True)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the index in memory
    return connection


@cache
def _empty() -> bytes:
    with closing(_connect(":memory:")) as connection:
        connection.executescript(schema.CREATE)
        return connection.serialize()


@cache
def _layout() -> list[Any]:
    with closing(Database.in_memory(Path())) as database:
        return database.rows(_LAYOUT)


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        if _code(error) in _DAMAGE:
            raise _damaged(path, str(error)) from error
        if _code(error) == sqlite3.SQLITE_FULL:
            message = say("The disk is full, so nothing was saved. Free some space and try again.")
        else:
            message = say(
                "Cannot use %(path)s (%(cause)s), so nothing was saved. The disk may be full or failing.",
                path=str(path),
                cause=str(error),
            )
        raise DataError(message) from error


def _damaged(path: Path, cause: str) -> DamagedError:
    return DamagedError(say("%(path)s is damaged: %(cause)s.", path=path.name, cause=cause))
