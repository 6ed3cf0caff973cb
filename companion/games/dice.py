"""How a game says which dice it expects."""

from companion.games.messages import Message
from companion.games.model import Model

PIPS = ("1", "2", "3", "4", "5", "6")


class DiceNeed(Model):
    kind: str
    faces: tuple[str, ...]
    count: int | None
    """Exactly this many, or `None` for any number."""
    usual: str | None = None
    """The face that is filled in already when dice are entered by hand."""


class DiceRequest(Model):
    """Dice that the game would take now. The table answers with a `Roll`."""

    id: str
    """Derived from turn, seat and purpose. It is the same whether or not the roll is awaited yet."""
    title: Message
    needs: tuple[DiceNeed, ...]
    seat: int | None = None
    """Who throws, where that is one seat."""
    awaited: bool = True
    """False for dice that are welcome but hold nothing up, such as the next turn's, thrown early."""
    rethrow: bool = False
    """Whether dice left lying count along with the new ones."""
