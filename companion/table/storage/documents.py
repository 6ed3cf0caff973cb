"""Settings and libraries: named, versioned values kept in the database."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from companion.games.messages import say
from companion.table.errors import DamagedError, newer_format
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder

FORMAT = 1

DocumentT = TypeVar("DocumentT", bound=BaseModel)


def library_name(rules_id: str) -> str:
    return f"library:{rules_id}"


class Documents:
    """Nothing is cached, so a running table sees what a command-line tool saves."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._watchers: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)
        for (name,) in database.rows("SELECT name FROM documents WHERE format > ?", FORMAT):
            raise newer_format(f"{database.path.name} ({name})")

    def load(self, name: str, shape: type[DocumentT]) -> DocumentT:
        """The saved document, or the defaults of `shape`."""
        return self.find(name, shape) or shape()

    def find(self, name: str, shape: type[DocumentT]) -> DocumentT | None:
        for (body,) in self._database.rows("SELECT body FROM documents WHERE name = ?", name):
            try:
                return shape.model_validate_json(body)
            except ValidationError as error:
                cause = error.errors()[0]["msg"]
                raise DamagedError(say("%(path)s is damaged: %(cause)s.", path=name, cause=cause)) from error
        return None

    def save(self, name: str, document: BaseModel) -> None:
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
        for name in list(self._watchers):
            self._tell(name)

    def _write(self, name: str, document: BaseModel) -> None:
        body = document.model_dump_json()
        type(document).model_validate_json(body)  # copies skip validation, and what is saved must load again
        self._database.rows("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", name, FORMAT, body)

    def _tell(self, name: str) -> None:
        for callback in self._watchers[name]:
            callback()


@contextmanager
def open_documents(path: Path) -> Iterator[Documents]:
    """The documents of a data folder, for tools that may run beside the table."""
    folder = DataFolder(path)
    folder.create()
    with closing(Database(folder.database)) as database:
        yield Documents(database)
