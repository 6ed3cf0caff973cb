"""The host's choices for the table as a whole."""

from companion.games.model import Versioned

TABLE_SETTINGS = "table"


class TableSettings(Versioned):
    anyone_answers: bool = False
    """Whether any player may answer for a seat that the table is waiting on."""
    guide_seen: bool = False
    claimed: bool = False
    """Whether the table has ever had a host."""
