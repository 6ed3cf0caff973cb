"""Pictures of the latest throws. Those that a query needs are stored, to outlast a restart."""

from companion.table.storage.database import Database
from vision.dice import Throw, TrayDie

MOST_PICTURES = 200
_THROWS_REMEMBERED = 8


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest: tuple[Throw, ...] = ()

    def remember(self, throw: Throw) -> None:
        self._latest = (throw, *self._latest)[:_THROWS_REMEMBERED]

    def keep(self, throw: Throw) -> None:
        for die in throw.dice:
            if die.new and die.picture:
                self._database.insert("pictures", None, die.id, die.picture, replace=True)
        self._database.rows(
            "DELETE FROM pictures WHERE id <= (SELECT max(id) FROM pictures) - ?", MOST_PICTURES
        )

    def throw(self, id_: str) -> Throw | None:
        return next((throw for throw in self._latest if throw.id == id_), None)

    def landing_of(self, die: str) -> tuple[Throw, TrayDie] | None:
        """The recent throw in which a die landed, and the die as it was read then."""
        found = ((throw, lying) for throw in self._latest for lying in throw.dice if lying.new)
        return next(((throw, lying) for throw, lying in found if lying.id == die), None)

    def of(self, die: str) -> bytes | None:
        if landing := self.landing_of(die):
            return landing[1].picture
        rows = self._database.rows("SELECT jpeg FROM pictures WHERE die = ?", die)
        return rows[0][0] if rows else None
