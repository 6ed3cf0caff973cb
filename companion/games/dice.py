"""How a game declares its kinds of dice, and says which it expects now."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.games.commands import Command
from companion.games.messages import Message, say
from companion.games.model import Model

PIPS = ("1", "2", "3", "4", "5", "6")
BLANK = "blank"

Colour = Literal["blue", "clear", "black", "orange", "green", "red", "pink"]


@dataclass(frozen=True)
class DieKind:
    """One kind of die in a game's box: enough to read it untaught, and to guide its calibration."""

    id: str
    title: Message | str
    marks: Literal["pips", "mark", "symbol"]
    """Pips, of which the 1 may be an emblem; blanks and one mark; or blanks and a symbol that varies."""
    faces: tuple[str, ...]
    colour: Colour | None = None
    """`None` for dice of any colour."""
    count: int | None = None
    """How many a full roll has, or `None` for any number."""
    thrown_with: tuple[str, ...] = ()
    """The other kinds in that roll."""
    other_faces: tuple[str, ...] = ()
    """Faces that the game understands, though the box has none."""
    face_names: Mapping[str, Message] = field(default_factory=dict, compare=False)
    instructions: Message | None = None
    """How to lay them out for calibration, where `marks` does not say enough."""
    extra: bool = False
    """From another box, so calibration does not lead to it."""
    spoiler: Message | None = None
    """For dice that no page may name yet: what the host taps to be shown them."""


D6 = DieKind("d6", say("Ordinary dice"), "pips", PIPS)


class DiceNeed(Model):
    kind: str
    faces: tuple[str, ...]
    count: int | None
    """Exactly this many, or `None` for any number."""
    usual: str | None = None
    """The face that is filled in already when dice are entered by hand."""
    owned: tuple[str, ...] | None = None
    """For dice that are bought: the symbols on those that players have. Others are unlikely, not refused."""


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

    @property
    def counted(self) -> int:
        """How many dice it needs, or 0 if any number will do."""
        return sum(need.count or 0 for need in self.needs)


@dataclass(frozen=True)
class Interpretation:
    """What a throw that nobody announced may mean."""

    id: str
    title: Message
    needs: tuple[DiceNeed, ...]
    rethrow: bool = False
    """Whether it throws the latest roll again, or any part of it."""
    announcement: Command | None = None
    """What the players would have tapped before throwing, if the dice need that."""
    caution: Message | None = None
    """Why the players are asked before such a throw is paid."""
