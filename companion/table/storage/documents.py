"""Settings and libraries: named values kept in the database."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from companion.games.model import Versioned
from companion.table.errors import DataError
from companion.table.storage.codec import UnreadableError, codec_of
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.storage.generations import begin_generation, changes_held
from companion.table.storage.losses import Loss, Lost, record
from companion.table.storage.schema import checksum

logger = logging.getLogger(__name__)

SET_ASIDE = "damaged:"
"""Starts the name under which an unreadable document is kept."""

DocumentT = TypeVar("DocumentT", bound=Versioned)


def library_name(rules_id: str) -> str:
    return f"library:{rules_id}"


class Documents:
    """Each load asks for the checksum, so a running table sees what a command-line tool saves."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._parsed: dict[tuple[str, type[Versioned]], tuple[int, Any]] = {}
        self._saves = Counter[str]()
        self._recalled: dict[str, tuple[int, Any]] = {}
        self._watchers: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)

    def load(self, name: str, shape: type[DocumentT]) -> DocumentT:
        """The saved document, or the defaults of `shape`."""
        return self.find(name, shape) or shape()

    def recall(self, name: str, shape: type[DocumentT]) -> DocumentT:
        """As `load` with no query, for what every page reads and only this process changes."""
        saves = self._saves[name]
        read_at, document = self._recalled.get(name, (-1, None))
        if read_at != saves:
            self._recalled[name] = saves, (document := self.load(name, shape))
        found: DocumentT = document
        return found

    def find(self, name: str, shape: type[DocumentT]) -> DocumentT | None:
        """An unreadable document counts as lost, and holds nothing up."""
        known, document = self._parsed.get((name, shape), (-1, None))
        rows = self._database.rows(
            "SELECT checksum, iif(checksum = ?, NULL, body) FROM documents WHERE name = ?", known, name
        )
        for stored, body in rows:
            try:
                if stored != known:
                    if stored != checksum(name, body):
                        raise UnreadableError("its checksum is wrong")
                    document = codec_of(shape).decode(body)
                    self._parsed[name, shape] = stored, document
            except UnreadableError as error:
                self._set_aside(name, body, error)
                return None
            found: DocumentT = document
            return found
        return None

    def save(self, name: str, document: Versioned) -> None:
        self._write(name, document)
        self._tell(name)

    def change(self, name: str, shape: type[DocumentT], edit: Callable[[DocumentT], DocumentT]) -> DocumentT:
        """Load, edit and save in one transaction, so that two editors never undo each other."""
        with self._database.transaction():
            document = edit(self.load(name, shape))
            self._write(name, document)
        self._tell(name)
        return document

    def watch(self, name: str, callback: Callable[[], None]) -> None:
        """Call back after this process has saved the document, or restored a backup."""
        self._watchers[name].append(callback)

    def announce_all(self) -> None:
        for name in {*self._watchers, *self._recalled}:
            self._tell(name)

    def _write(self, name: str, document: Versioned) -> None:
        codec = codec_of(type(document))
        body = codec.encode(document).decode()
        reloaded = codec.decode(body)  # copies skip validation, and what is saved must load again
        with self._database.transaction():
            self._database.insert("documents", None, name, body, replace=True)
        self._parsed[name, type(document)] = checksum(name, body), reloaded

    def _set_aside(self, name: str, body: object, cause: UnreadableError) -> None:
        logger.warning("%s (%s)", (loss := Loss(Lost.DOCUMENT, name)).message, str(cause)[:200])
        with suppress(DataError), self._database.transaction():  # a full disk leaves it for next time
            self._database.insert("documents", None, SET_ASIDE + name, body, replace=True)
            self._database.rows("DELETE FROM documents WHERE name = ?", name)
            record(self._database, loss)
            begin_generation(self._database, changes_held(self._database))

    def _tell(self, name: str) -> None:
        self._saves[name] += 1
        for callback in self._watchers[name]:
            callback()


@contextmanager
def open_documents(path: Path) -> Iterator[Documents]:
    """The documents of a data folder, for tools that may run beside the table."""
    folder = DataFolder(path)
    folder.create()
    with closing(Database(folder.database)) as database:
        yield Documents(database)


@contextmanager
def read_documents(path: Path) -> Iterator[Documents]:
    """The same without writing anything, so that it works on a card that is full or read-only."""
    file = DataFolder(path).database
    with closing(Database.read_only(file) if file.exists() else Database.in_memory(file)) as database:
        yield Documents(database)
