"""Pictures of doubtful dice, kept so that a query can still be answered after a restart."""

from companion.table.storage.database import Database
from vision.dice import Throw

MOST_PICTURES = 200


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, throw: Throw) -> None:
        for die in throw.dice:
            if die.new and die.picture:
                self._database.insert("pictures", None, die.id, die.picture, replace=True)
        self._database.rows(
            "DELETE FROM pictures WHERE id <= (SELECT max(id) FROM pictures) - ?", MOST_PICTURES
        )

    def of(self, die: str) -> bytes | None:
        rows = self._database.rows("SELECT jpeg FROM pictures WHERE die = ?", die)
        return rows[0][0] if rows else None
