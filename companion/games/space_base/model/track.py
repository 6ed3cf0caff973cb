"""The neuromycelia track."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games.model import Model

Band = Literal["2-3", "4-5", "6-7"]
STORY_CARD_OF_BAND: dict[Band, int] = {"2-3": 8, "4-5": 9, "6-7": 10}


class Track(Model):
    spaces: tuple[Annotated[int, Field(ge=0, le=3)], ...] = Field(min_length=1, max_length=120)
    """After the Start arrow: 0 for a blank space, or the ship level that it shows."""
    at_end: Literal["stop", "restart", "repeat"] = "stop"
    """Whether the marker then rests, goes round again, or sets off the last space on every turn."""
    practice: bool = False
    """Whether this is our own invention and not the story card's."""

    def position(self, steps: int) -> int:
        """The space that the marker is on, counted from 1, after so many turns."""
        if self.at_end == "restart" and steps:
            return (steps - 1) % len(self.spaces) + 1
        return min(steps, len(self.spaces))

    def level(self, steps: int) -> int:
        """The level of the overrun that this step causes, or 0."""
        if steps == 0 or (steps > len(self.spaces) and self.at_end == "stop"):
            return 0
        return self.spaces[self.position(steps) - 1]

    def turns_to_overrun(self, steps: int) -> int | None:
        return next((ahead for ahead in range(1, len(self.spaces) + 1) if self.level(steps + ahead)), None)


def band_of(players: int) -> Band:
    return "2-3" if players <= 3 else "4-5" if players <= 5 else "6-7"


def practice_track(players: int) -> Track:
    """Five overruns, about two rounds apart after an early first one."""
    gap = (0,) * (2 * players)
    return Track(spaces=(0, 0, 1, *gap, 1, *gap, 2, *gap, 2, *gap, 3), practice=True)
