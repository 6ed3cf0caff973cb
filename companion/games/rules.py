"""The interface between a game and the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from companion.games.commands import Address, Command, Roll
from companion.games.cues import Cues, Tone
from companion.games.dice import DiceNeed, DiceRequest, DieKind, Interpretation
from companion.games.library import Library
from companion.games.messages import Message, say
from companion.games.migrations import Migration
from companion.games.model import Model, Versioned
from companion.games.outline import Outline
from companion.games.pieces import Change, Pieces, Posting

ConfigT = TypeVar("ConfigT", bound=Versioned)
StateT = TypeVar("StateT", bound=Versioned)
StateT_contra = TypeVar("StateT_contra", bound=Model, contravariant=True)


class Status(Model):
    """Where a game stands, in terms that the table understands."""

    turn: int
    """0 during set-up. It never goes down."""
    active: int | None = None
    awaited: tuple[int, ...] = ()
    """The seats from which the table wants an answer now. The strip lights them."""
    over: bool = False
    winners: tuple[int, ...] = ()
    computers: tuple[int, ...] = ()
    """The seats that the computer plays."""
    self_throwing: tuple[int, ...] = ()
    """Those for which it also throws the dice."""
    absent: tuple[int, ...] = ()
    """Its seats, and those whose players have left. They need no phone, and anybody may act for them."""
    tallies: tuple[Mapping[str, int], ...] = ()
    """Each seat's counters, for its ledger and its instructions."""

    def changes_since(self, earlier: "Status") -> dict[int, dict[str, int]]:
        """By seat, how far each counter has moved. Whatever has not moved is left out."""
        changes = {}
        for seat, (old, new) in enumerate(zip(earlier.tallies, self.tallies, strict=False)):
            if moved := {name: step for name in new if (step := new[name] - old.get(name, 0))}:
                changes[seat] = moved
        return changes

    def postings_since(
        self, earlier: "Status", cause: Message, turn: int, posted: Sequence[Posting] = ()
    ) -> list[Posting]:
        """A posting for each seat whose counters have moved by more than what is `posted` already."""
        rest = self.changes_since(earlier)
        for posting in posted:
            own = rest.setdefault(posting.seat, {})
            own |= {name: own.get(name, 0) - amount for name, amount in posting.amounts.items()}
        return [
            Posting(seat=seat, amounts=amounts, cause=cause, turn=turn, reward=min(amounts.values()) > 0)
            for seat, own in rest.items()
            if (amounts := {name: amount for name, amount in own.items() if amount})
        ]


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    notes: Sequence[Message]
    """What happened, for the log. The first is the headline."""
    postings: Sequence[Posting] = ()
    """Why each counter moved."""
    turn: int | None = None
    """The turn to log it under, if not that of its address."""
    command: Command | None = None
    """What to log in place of the command, where the rules have numbered its request."""
    lacking: Mapping[str, int] = field(default_factory=dict)
    """By how much the seat's counters fell short of a price that it has paid all the same."""


class Bot(Protocol[StateT_contra]):
    """Stands in for players and for everything physical, such as decks and dice, during one game."""

    def move(self, state: StateT_contra, seat: int) -> Command | None:
        """What the seat does next, or `None` if it has nothing to do but throw or wait."""

    def throw(self, state: StateT_contra) -> Sequence[Roll]:
        """The dice that would hit the tray together now: nothing, unless an awaited request is open."""


class Rules(ABC, Generic[ConfigT, StateT]):
    """One game's rules, bound to its config: whatever is fixed when play begins, and stored once."""

    id: ClassVar[str]
    version: ClassVar[int] = 1
    """Raised whenever a stored command would no longer lead to its stored state."""
    variants: ClassVar[Mapping[str, range]] = {}
    """What bots can play, by name, with the numbers of seats."""
    practice_set: ClassVar[str | None] = None
    """What to call the cards that bots play with, where all of them are our own invention."""

    dice: ClassVar[tuple[DieKind, ...]] = ()
    """The kinds of dice in the box, in the order that calibration shows them."""
    tones: ClassVar[Mapping[str, Tone]] = {}
    """How the strip shows each counter in a turn's total."""
    routine_pieces: ClassVar[frozenset[str]] = frozenset()
    """The kinds of piece that plain rolls move. As with counters, their instructions need no dismissing."""
    counting_pieces: ClassVar[frozenset[str]] = frozenset()
    """Kinds that only keep a count, as the tallies do, and that a player may leave to the phone."""

    setup_type: ClassVar[type[Versioned]]
    """What the host chooses for a new game."""
    library_type: ClassVar[type[Library]]
    config_type: type[ConfigT]
    state_type: type[StateT]
    commands: ClassVar[TypeAdapter[Any]]
    """Parses any of the game's commands, told apart by `type`."""
    command_migrations: ClassVar[tuple[Migration, ...]] = ()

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

    @property
    def untracked(self) -> frozenset[str]:
        """The counters that this game does not follow on the real boards. They get no instructions."""
        return frozenset()

    @abstractmethod
    def start(self) -> StateT: ...

    @abstractmethod
    def apply(self, state: StateT, command: Any) -> Step[StateT]:
        """Carry out a command, leaving `state` as it was, or raise `RefusalError`."""

    @abstractmethod
    def address(self, state: StateT, command: Any) -> Address:
        """Where a command belongs that arrives in this state.

        The table applies it at the first point from there on at which the rules allow it.
        """

    def moves(self, state: StateT, command: Any) -> Sequence[Command]:
        """The move to log for a command, and any formalities that go with it, such as ending the turn."""
        return (command,)

    def reapply(self, state: StateT, command: Any) -> Step[StateT]:
        """Apply what was done on the real table: force a fact, and read a choice as its intent."""
        return self.apply(state, command)

    def alternatives(self, state: StateT, seat: int, lacking: Mapping[str, int]) -> Iterable[Command]:
        """Just after a roll, the choices that would pay the seat this much more than its default did."""
        return ()

    def opens_turn(self, command: Any) -> bool:
        """Whether it is a turn's own roll, so that adding or withdrawing it moves the later throws."""
        return False

    def shifted(self, state: StateT, command: Any, turns: int) -> Command | None:
        """A move of this state once the throws have moved by some turns, or `None` if it stays put."""
        return None

    def pieces(self, state: StateT, seat: int | None) -> Pieces:
        """All but the counters on a seat's real board, or the shared pieces for `None`."""
        return {}

    def instructions(self, state: StateT, changes: Sequence[Change]) -> Sequence[Message]:
        """How to make changes to `pieces`. Each names where its piece ends, so it is safe to follow twice."""
        return ()

    def reported(self, command: Any, change: Change) -> bool:
        """Whether the player made this change in giving the command, and so needs no telling."""
        return False

    @abstractmethod
    def status(self, state: StateT) -> Status: ...

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> object:
        """All that the seat's page may show, or the shared screen's for `None`."""

    def dice_wanted(self, state: StateT) -> Sequence[DiceRequest]:
        """The rolls that would be taken now. Where two need the same kind, the first gets the dice."""
        return ()

    def request_of(self, state: StateT, roll: Roll) -> DiceRequest:
        """What a roll answers in this state, or a stand-in if the game does not call for it."""
        for request in self.dice_wanted(state):
            if request.id == roll.request:
                return request
        needs = (
            DiceNeed(kind=kind.id, faces=kind.faces, count=None if kind.marks == "symbol" else len(faces))
            for kind in self.dice
            if (faces := roll.faces(kind.id))
        )
        return DiceRequest(id=roll.request, title=say("Dice"), needs=tuple(needs))

    def interpretations(self, state: StateT) -> Sequence[Interpretation]:
        """What dice may mean that are thrown while nobody is waiting for them, likeliest first."""
        return ()

    def end_turn(self, state: StateT) -> Command | None:
        """What the table's "end turn" button does now, if anything."""
        return None

    def open_turn(self, state: StateT, seat: int) -> int | None:
        """The seat's turn that play has moved on from without its word, so that it may still be buying."""
        return None

    def cues(self, state: StateT) -> Cues:
        """For the strip: a gauge, an alarm, and gains that are not counters."""
        return Cues()

    def outline(self, state: StateT) -> Outline:
        """The mode and scores, for the list of past games."""
        return Outline()

    def teaches(self, command: Any, state: StateT) -> bool:
        """Whether `remember` may change the library, which is slow to load."""
        return True

    def remember(self, library: Any, command: Any, state: StateT) -> Library | None:
        """The library with whatever a player's command taught us, or `None` if it taught nothing."""
        return None

    @classmethod
    def practice(cls, variant: str, names: Sequence[str], rng: Random) -> Versioned:
        """A set-up of one of `variants` that bots can play with an empty library."""
        raise NotImplementedError(f"{cls.id} has no bots")

    def bot(self, rng: Random) -> Bot[StateT]:
        raise NotImplementedError(f"{self.id} has no bots")

    bot_levels: ClassVar[tuple[str, ...]] = ("simple",)
    """How well its bots can play, from that of `bot` upwards."""

    def bot_at(self, rng: Random, levels: Sequence[str]) -> Bot[StateT]:
        """With one of `bot_levels` for each seat."""
        return self.bot(rng)

    def computer_move(self, state: StateT, seat: int, seed: str) -> Command | None:
        """What the computer does next in one of its seats. One seed throws the same dice after an undo."""
        return None


AnyRules = Rules[Any, Any]
