"""Everything that is stored: the set-up, the library, and a game as it stands."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Literal, Self

from pydantic import Field

from companion.games.commands import Address
from companion.games.dice import DiceRequest
from companion.games.exobase.agenda import Pending
from companion.games.exobase.figures import Figures, by_key, title
from companion.games.exobase.goods import RESOURCES
from companion.games.exobase.migrations import add_late_answers
from companion.games.exobase.rulebook import DESTROYED, FOUNDERS, FULL_HEALTH
from companion.games.library import Known, Library
from companion.games.messages import Message
from companion.games.model import Model, Name, Versioned


class ExoBaseSetup(Versioned):
    player: Name
    founders: tuple[Name, ...] = Field(default=(), max_length=FOUNDERS)
    hardcore: bool = False
    practice: bool = False
    """Play with our own invented figures, and remember nothing."""


class ExoBaseLibrary(Library):
    figures: tuple[Figures, ...] = ()

    def known(self) -> dict[str, Known]:
        return {piece.key: Known(title(piece), piece) for piece in self.figures}

    def taking(self, keys: Collection[str], other: Self) -> Self:
        taken = (piece for piece in other.figures if piece.key in keys)
        return self.replace(figures=tuple(by_key((*self.figures, *taken)).values()))


class ExoBaseConfig(Versioned):
    setup: ExoBaseSetup
    figures: tuple[Figures, ...]


class DayPhase(StrEnum):
    """Morning holds no choice, so a game never rests there."""

    SETUP = "setup"
    PLACEMENT = "placement"
    HAZARD = "hazard"
    NIGHT = "night"


class Pawn(Model):
    """A founder in play."""

    name: str
    health: int = FULL_HEALTH
    used: int = 0
    """Instant ability counters that have been spent."""
    abilities: tuple[str, ...] = ()
    placed: bool = False
    placements: int = 0
    """How often today, which is more than once only when taken back by hand."""
    space: str | None = None
    site: str | None = None
    task: str | None = None
    last_task: str | None = None
    """Yesterday's, whose ability may still be taken as forgotten."""

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def injured(self) -> bool:
        return self.health == 1


class Site(Model):
    """A location in the base. Ruins stay, so that one can be restored by hand."""

    name: str
    level: int = 1
    damage: int = 0
    powered: bool = True
    doors: tuple[str, ...] = ()
    chosen: dict[str, int] = {}
    """Production whose type the player chose."""

    @property
    def standing(self) -> bool:
        return self.damage < DESTROYED


class Postponed(Model):
    """A question, roll or figure that play went on without."""

    id: str
    address: Address | None = None
    """Where its answer goes, if that was kept."""
    text: Message
    choices: Mapping[str, Message | str] = {}
    assumed: str | None = None
    """The choice that stands meanwhile."""
    request: DiceRequest | None = None
    pending: Pending | None = None


class ExoBaseState(Versioned):
    """Production, energy and capacity are not here: they follow from the cards in play."""

    migrations = (add_late_answers,)

    turn: int = 0
    day: int = 1
    """The same as `turn`, unless it was moved by hand."""
    phase: DayPhase = DayPhase.SETUP
    moves: int = 0
    """How many have been made today."""
    ending: Literal["won", "resigned"] | None = None
    pawns: tuple[Pawn, ...]
    sites: tuple[Site, ...]
    storage: dict[str, int] = dict.fromkeys(RESOURCES, 0)
    agenda: tuple[Pending, ...] = ()
    """What must be settled before play goes on, first things first."""
    tucked: tuple[str, ...] = ()
    """Cards taken for their abilities, which can no longer be built."""
    postponed: tuple[Postponed, ...] = ()
    unconfirmed: bool = False
    """Whether a move stands that no longer adds up, and the player has yet to check the board."""
    hazard: int | None = None
    """Today's total, once rolled."""
    offsets: dict[str, int] = {}
    """What was added by hand to each resource's production, to `energy` and to `capacity`."""
    stated: dict[str, Figures | None] = {}
    """Changes to the config's figures. `None` is a figure that was struck out."""
