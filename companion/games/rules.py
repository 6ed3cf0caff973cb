"""The interface between a game and the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from companion.games.commands import Command, Roll
from companion.games.cues import Cues
from companion.games.dice import DiceRequest, DieKind
from companion.games.messages import Message
from companion.games.model import Model

ConfigT = TypeVar("ConfigT", bound=Model)
StateT = TypeVar("StateT", bound=Model)
StateT_contra = TypeVar("StateT_contra", bound=Model, contravariant=True)


class Status(Model):
    """Where a game stands, in terms that the table understands."""

    turn: int
    """0 during set-up. It never goes down."""
    active: int | None = None
    awaited: tuple[int, ...] = ()
    """The seats that must answer something before play goes on."""
    over: bool = False
    winners: tuple[int, ...] = ()
    tallies: tuple[Mapping[str, int], ...] = ()
    """Each seat's counters, so that the table can tell it what a correction changed."""

    def changes_since(self, earlier: "Status") -> dict[int, dict[str, int]]:
        """By seat, how far each counter has moved. Whatever has not moved is left out."""
        changes = {}
        for seat, (old, new) in enumerate(zip(earlier.tallies, self.tallies, strict=False)):
            if moved := {name: step for name in new if (step := new[name] - old.get(name, 0))}:
                changes[seat] = moved
        return changes


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    notes: Sequence[Message]
    """What happened, for the log. The first is the headline."""


class Bot(Protocol[StateT_contra]):
    """Stands in for players and for everything physical, such as decks and dice, during one game."""

    def move(self, state: StateT_contra, seat: int) -> Command | None:
        """What the seat does next, or `None` if it has nothing to do but throw or wait."""

    def throw(self, state: StateT_contra) -> Sequence[Roll]:
        """The dice that would hit the tray together now: nothing, unless an awaited request is open."""


class Rules(ABC, Generic[ConfigT, StateT]):
    """One game's rules, bound to its kit: whatever is fixed when play begins, and stored once."""

    id: ClassVar[str]
    version: ClassVar[int] = 1
    """Raised whenever a stored command would no longer lead to its stored state."""
    variants: ClassVar[Mapping[str, range]] = {}
    """What bots can play, by name, with the numbers of seats."""
    practice_set: ClassVar[str | None] = None
    """What to call the cards that bots play with, where all of them are our own invention."""

    dice: ClassVar[tuple[DieKind, ...]] = ()
    """The kinds of dice in the box, in the order that calibration shows them."""

    setup_type: ClassVar[type[Model]]
    """What the host chooses for a new game."""
    library_type: ClassVar[type[Model]]
    """What the owner has taught us, kept between games. Every field has a default."""
    config_type: type[ConfigT]
    state_type: type[StateT]
    commands: ClassVar[TypeAdapter[Any]]
    """Parses any of the game's commands, told apart by `type`."""

    def __init__(self, config: ConfigT) -> None:
        self.config = config

    @classmethod
    @abstractmethod
    def build_config(cls, setup: Any, library: Any) -> ConfigT:
        """Copy from the library all that this game needs, or raise `RefusalError`."""

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """Who sits in each seat."""

    @abstractmethod
    def start(self) -> StateT: ...

    @abstractmethod
    def apply(self, state: StateT, command: Any) -> Step[StateT]:
        """Carry out a command, leaving `state` as it was, or raise `RefusalError`."""

    @abstractmethod
    def status(self, state: StateT) -> Status: ...

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> object:
        """All that the seat's page may show, or the shared screen's for `None`."""

    def dice_wanted(self, state: StateT) -> Sequence[DiceRequest]:
        """The rolls that would be taken now. Where two need the same kind, the first gets the dice."""
        return ()

    def end_turn(self, state: StateT) -> Command | None:
        """What the table's "end turn" button does now, if anything."""
        return None

    def cues(self, state: StateT) -> Cues:
        return Cues()

    def remember(self, library: Any, command: Any, state: StateT) -> Model | None:
        """The library with whatever a player's command taught us, or `None` if it taught nothing."""
        return None

    @classmethod
    def practice(cls, variant: str, names: Sequence[str], chance: Random) -> Model:
        """A set-up of one of `variants` that bots can play with an empty library."""
        raise NotImplementedError(f"{cls.id} has no bots")

    def bot(self, chance: Random) -> Bot[StateT]:
        raise NotImplementedError(f"{self.id} has no bots")


AnyRules = Rules[Any, Any]
