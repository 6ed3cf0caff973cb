"""What has been found damaged or missing, kept until the host has decided what to do about it."""

from dataclasses import dataclass
from enum import StrEnum

from companion.games.messages import Message, say
from companion.table.storage.database import Database


class Lost(StrEnum):
    DATABASE = "database"
    """The file was damaged, and the loss is named after the folder in which it has been set aside."""
    EVERYTHING = "everything"
    CHANGES = "changes"
    GAME = "game"
    DOCUMENT = "document"
    PROFILE = "profile"
    NEWER_PROFILE = "newer-profile"
    BACKUP = "backup"
    PASSWORD = "password"


@dataclass(frozen=True)
class Loss:
    kind: Lost
    name: str = ""

    @property
    def message(self) -> Message:
        match self.kind:
            case Lost.DATABASE:
                return say(
                    "The saved data was damaged. What could be read has been kept, "
                    "and the file has been set aside, untouched, in %(path)s.",
                    path=self.name,
                )
            case Lost.EVERYTHING:
                return say("The saved games, cards and settings are gone.")
            case Lost.CHANGES:
                return say("The saved data has gone back in time: its latest changes are lost.")
            case Lost.GAME:
                return say("Saved game %(game)s is lost, in whole or in part.", game=self.name)
            case Lost.DOCUMENT if self.name.startswith("library:"):
                return say("The cards that you entered cannot be read (%(name)s).", name=self.name)
            case Lost.DOCUMENT:
                return say("A setting cannot be read, and is back to its default (%(name)s).", name=self.name)
            case Lost.PROFILE:
                return say("What the camera had learnt about your dice cannot be read.")
            case Lost.NEWER_PROFILE:
                return say(
                    "What the camera had learnt since the loss has been set aside in %(path)s.",
                    path=self.name,
                )
            case Lost.BACKUP:
                return say(
                    "The backup %(name)s is damaged. Anything that only it held is lost.", name=self.name
                )
            case Lost.PASSWORD:
                return say(
                    "Backups leave out the camera's password. Enter its whole address again, under Camera."
                )


def record(database: Database, *found: Loss) -> None:
    if found:
        with database.transaction():
            for loss in found:
                database.insert("losses", None, loss.kind.value, loss.name, replace=True)


def undecided(database: Database) -> list[Loss]:
    rows = database.rows("SELECT kind, name FROM losses WHERE checksum = checksum(kind, name) ORDER BY id")
    return [Loss(Lost(kind), name) for kind, name in rows]


def dismiss(database: Database, kind: Lost | None = None) -> None:
    database.rows("DELETE FROM losses WHERE kind = ifnull(?, kind)", kind and kind.value)
