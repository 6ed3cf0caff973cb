"""What a founder can be placed to do."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games.commands import Label
from companion.games.exobase.figures import LevelNumber
from companion.games.model import Model, Name


class _Job(Model):
    my_board: bool = False
    """The real board allows it, whatever was counted here."""


class Work(_Job):
    type: Literal["work"] = "work"
    space: Label
    other: bool = False
    """Take what stands after the slash."""


class Raise(_Job):
    """Build a location, at level 1, or upgrade it."""

    type: Literal["raise"] = "raise"
    name: Name
    level: LevelNumber


class Repair(_Job):
    type: Literal["repair"] = "repair"
    name: Name


Job = Annotated[Work | Raise | Repair, Field(discriminator="type")]
