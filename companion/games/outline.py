"""What the records of past games show of each."""

from companion.games.messages import Message
from companion.games.model import Model


class Outline(Model):
    mode: Message | None = None
    story: int | None = None
    scores: tuple[int, ...] = ()
    first: int | None = None
    """The seat that started."""
    rounds: int | None = None
