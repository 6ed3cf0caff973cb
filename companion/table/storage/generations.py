"""Which of two copies of the data is the later, without a clock, and whether it grew out of the other.

A document's revision rises with each save. A loss or a restore begins a new generation, which moves every
revision above all that went before. So within a generation, what a later copy lacks was removed on purpose.
"""

from companion.table.storage.database import Database

MARKER = "generation"
"""An empty document, so that there is always a revision."""
_REVISIONS_EACH = 2**32


def generation_of(revision: int) -> int:
    return revision // _REVISIONS_EACH


def changes_held(database: Database) -> int:
    """Grows with every entry, every saved document and every generation."""
    [(changes,)] = database.rows(
        "SELECT ifnull((SELECT max(rowid) FROM entries), 0) + ifnull((SELECT max(rowid) FROM documents), 0)"
    )
    return int(changes)


def begin_generation(database: Database, after: int) -> None:
    """`after` is the most changes that any copy has held."""
    with database.transaction():
        database.insert("documents", None, MARKER, "{}", replace=True)
        database.rows(
            "REPLACE INTO documents "
            "SELECT ? + row_number() OVER (ORDER BY revision), checksum, name, body FROM documents",
            (generation_of(after) + 1) * _REVISIONS_EACH,
        )
