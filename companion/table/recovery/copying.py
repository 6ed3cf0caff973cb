"""Copies games and documents between databases, leaving out whatever fails its checksum."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

from companion.table.errors import DamagedError
from companion.table.storage.database import Database
from companion.table.storage.losses import Loss, Lost
from companion.table.storage.schema import CHECKED_COLUMNS, checksum

Row = tuple[Any, ...]


def require_whole(database: Database) -> None:
    """Raise `DamagedError` unless the file makes sense and every row is as it was written."""
    database.check()
    with database.suspected():
        for table, columns in CHECKED_COLUMNS.items():
            if database.rows(f"SELECT 1 FROM {table} WHERE checksum IS NOT checksum({columns}) LIMIT 1"):
                raise database.damaged(f"a row of {table} has changed")


def game_numbers(database: Database) -> list[int]:
    with database.suspected():
        return [number for (number,) in database.rows("SELECT id FROM games ORDER BY id")]


class StoredGame:
    """A game's rows, as far as the first that is damaged: any beginning of a log is a game too."""

    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self.header = _row(database, "games", "id", number)
        rows = list(_rows(database, "entries", "game", number, order="id")) if self.header else []
        ids = count(1)
        self.entries: list[Any] = list(takewhile(lambda row: row and row[0] == next(ids), rows))
        self.whole = 0 < len(self.entries) == len(rows)

    def add_to(self, database: Database, number: int | None) -> int:
        """Under that number, or a new one, which it returns. Entries that are already there are kept."""
        number = database.insert("games", number, *self.header or (), replace=True)
        [(held,)] = database.rows("SELECT count(*) FROM entries WHERE game = ?", number)
        for row in self.entries[held:]:
            database.insert("entries", number, *row)
        return number

    def alike_in(self, database: Database) -> list[int]:
        """The games there that began as this one did, with the one of its own number first."""
        rules, _, config, _ = self.header or (None,) * 4
        sql = "SELECT id FROM games WHERE rules = ? AND config = ? ORDER BY id != ?, id"
        return [number for (number,) in database.rows(sql, rules, config, self.number)]

    def begins_with(self, other: "StoredGame") -> bool:
        return self.entries[: len(other.entries)] == other.entries


def copy_games(source: Database, target: Database, numbers: list[int]) -> list[Loss]:
    lost = []
    for number in numbers:
        game = StoredGame(source, number)
        if game.entries:
            game.add_to(target, number)
        if not game.whole:
            lost.append(Loss(Lost.GAME, str(number)))
    return lost


def stored_documents(database: Database) -> Iterator[tuple[int, str, str | None]]:
    """Each one's revision, name and body, which is `None` if it is damaged."""
    with database.suspected():
        names = database.rows("SELECT revision, CAST(name AS BLOB) FROM documents NOT INDEXED")
    for revision, name in names:
        row = _row(database, "documents", "revision", revision)
        yield revision, (name or b"").decode(errors="replace")[:80], row[1] if row else None


def copy_documents(
    source: Database, target: Database, edit: Callable[[str, str], str | None] = lambda name, body: body
) -> list[Loss]:
    """`edit` is given each name and body, and returns what to store, if anything."""
    lost = []
    for revision, name, body in stored_documents(source):
        if body is None:
            lost.append(Loss(Lost.DOCUMENT, name))
        elif edited := edit(name, body):
            target.insert("documents", revision, name, edited, replace=True)
    return lost


def copy_pictures(source: Database, target: Database) -> None:
    """A damaged one is no loss worth naming: its question can still be answered."""
    with suppress(DamagedError), source.suspected():
        for (number,) in source.rows("SELECT id FROM pictures"):
            if row := _row(source, "pictures", "id", number):
                target.insert("pictures", number, *row, replace=True)


def _row(database: Database, table: str, key: str, value: int) -> Row | None:
    rows = list(_rows(database, table, key, value))
    return rows[0] if rows else None


def _rows(database: Database, table: str, key: str, value: int, order: str = "rowid") -> Iterator[Row | None]:
    """`None` stands for a damaged row, or for all those from a damaged page onwards."""
    sql = f"SELECT checksum, {CHECKED_COLUMNS[table]} FROM {table} WHERE {key} = ? ORDER BY {order}"
    try:
        with database.suspected():
            for stored, *row in database.stream(sql, value):
                yield tuple(row) if stored == checksum(*row) else None
    except DamagedError:
        yield None
