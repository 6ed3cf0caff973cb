"""What the calibration pages may send."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from companion.games.model import Model

MOST_ZONES = 7
SKIP = "-"
_SMALLEST_TRAY = 0.03

Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, max_length=24, pattern=r"^[\w][\w -]*$"),
    AfterValidator(lambda name: re.sub(r"[\s_-]+", "-", name)),
]
Id = Annotated[str, StringConstraints(max_length=64)]
Share = Annotated[float, Field(ge=0, le=1)]
Corner = tuple[Share, Share]


class Heartbeat(Model):
    leaving: bool = False
    finished: int | None = None
    """How many calibrations had been finished when the page was drawn."""


class Lock(Model):
    wanted: bool


class Zoning(Model):
    outline: tuple[Corner, Corner, Corner, Corner]
    """Clockwise from the top left."""
    seats: int = Field(0, ge=0, le=MOST_ZONES)
    first: int = Field(0, ge=0, lt=MOST_ZONES)

    @property
    def is_a_tray(self) -> bool:
        """Whether the outline is convex, and not tiny."""
        corners = self.outline
        return all(
            (bx - ax) * (cy - by) - (by - ay) * (cx - bx) > _SMALLEST_TRAY
            for (ax, ay), (bx, by), (cx, cy) in (
                (corners[i - 2], corners[i - 1], corners[i]) for i in range(4)
            )
        )


class EmptyTrayForm(Model):
    despite_dice: bool = False


class OtherKind(Model):
    kind: Label


class Naming(Model):
    photo: Id
    kind: Label
    faces: tuple[Literal["-"] | Label, ...] = Field(max_length=64)


class Correction(Model):
    die: Id
    kind: Label
    face: Label


class Forgetting(Model):
    examples: tuple[Id, ...] = Field(min_length=1, max_length=2000)
