"""What a game wants signalled to the room, in terms that any game can use."""

from enum import StrEnum

from companion.games.model import Model


class Tone(StrEnum):
    """What sort of thing was gained."""

    MONEY = "money"
    GROWTH = "growth"
    POINTS = "points"
    SPECIAL = "special"


class Gain(Model):
    tone: Tone
    amount: int


class SeatCue(Model):
    gains: tuple[Gain, ...] = ()
    """What the latest roll or action paid."""


class Gauge(Model):
    """A marker on its way along a track."""

    position: int
    """0 before the first space, and `length` on the last."""
    length: int
    hazards: tuple[int, ...] = ()


class Cues(Model):
    """Whose turn it is, who is awaited and who won come from `Status`."""

    seats: tuple[SeatCue, ...] = ()
    gauge: Gauge | None = None
    alarm: bool = False
    """Something bad is happening to everyone."""
    arrival: bool = False
    """Something of note came with this turn's roll."""
