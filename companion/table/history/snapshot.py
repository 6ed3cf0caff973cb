"""A game as it stands at one moment. It never changes, so any thread may read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from companion.games.commands import Command, Roll
from companion.games.dice import DiceRequest
from companion.games.rules import AnyRules, Status
from companion.table.dice.pending import PendingThrows, dice_counted
from companion.table.history.entries import Entry, Head, Move
from companion.table.history.log import Log

RECENT_ENTRIES = 12
_MOVES_SEARCHED_FOR_ROLLS = 40


@dataclass(frozen=True)
class RolledDie:
    kind: str
    face: str
    roll: str
    """The key of the roll that holds it."""
    place: int


@dataclass(frozen=True)
class GameSnapshot:
    log: Log
    state: Any
    recent: tuple[Entry, ...]
    """The end of the log, newest first."""

    @classmethod
    def load(cls, log: Log) -> "GameSnapshot":
        recent = log.latest(RECENT_ENTRIES) or [log.entry(1)]
        return cls(log, log.state(recent[0].head.tip), tuple(recent))

    @property
    def id(self) -> int:
        return self.log.game

    @property
    def rules(self) -> AnyRules:
        return self.log.rules

    @property
    def practice(self) -> bool:
        return self.log.practice

    @property
    def head(self) -> Head:
        return self.recent[0].head

    @property
    def tray(self) -> PendingThrows:
        return self.recent[0].tray

    @cached_property
    def status(self) -> Status:
        return self.rules.status(self.state)

    @cached_property
    def requests(self) -> Sequence[DiceRequest]:
        return self.rules.dice_wanted(self.state)

    @cached_property
    def dice(self) -> list[RolledDie]:
        """The dice of the latest turn that had any, counted rolls first, without those thrown again."""
        dice: list[RolledDie] = []
        for move in sorted(self._latest_rolls(), key=lambda move: move.incidental):
            roll = Roll.model_validate(move.command)
            if move.rethrow:
                again = [die for die in dice if roll.faces(die.kind)]
                dice = [die for die in dice if not (die in again and die.roll == again[-1].roll)]
            thrown = (RolledDie(die.kind, die.face, roll.key, place) for place, die in enumerate(roll.dice))
            dice += sorted(thrown, key=lambda die: die.kind)
        return dice

    def _latest_rolls(self) -> list[Move]:
        found: list[tuple[int, Move]] = []
        for entry in islice(self.log.line(self.head.tip, self.recent), _MOVES_SEARCHED_FOR_ROLLS):
            if found and entry.turn < found[0][0]:
                break
            if entry.move and entry.move.command.get("type") == "roll":
                found.append((entry.turn, entry.move))
        return [move for _, move in reversed(found)]

    @property
    def awaited_roll(self) -> DiceRequest | None:
        return next((asked for asked in self.requests if asked.awaited and dice_counted(asked)), None)

    @property
    def revision(self) -> Entry | None:
        """The latest undo or correction, until the next roll or turn."""
        for entry in self.recent:
            if entry.turn != self.status.turn or (entry.move and entry.move.command.get("type") == "roll"):
                break
            if entry.changes is not None:
                return entry
        return None

    def answered(self, key: str) -> tuple[Roll, DiceRequest] | None:
        """The latest roll with this key and the request that it answered, for correcting it."""
        for entry in self.log.line(self.head.tip):
            if (move := entry.move) and move.key == key and move.parent and move.command["type"] == "roll":
                roll = Roll.model_validate(move.command)
                for request in self.rules.dice_wanted(self.log.state(move.parent)):
                    if request.id == roll.request:
                        return roll, request
        return None

    def changes_since(self, entry: int) -> dict[int, dict[str, int]]:
        earlier = self.log.state(self.log.entry(entry).head.tip)
        return self.status.changes_since(self.rules.status(earlier))

    def history(self) -> Iterator[tuple[Command | None, Any]]:
        """Each command that counts, with the state after it, starting with `None` and the opening state."""
        for entry in reversed(list(self.log.line(self.head.tip))):
            played = entry.move and entry.move.parent and self.log.command(entry.move)
            yield played or None, self.log.state(entry.id)
