"""A game as it stands at one moment. It never changes, so any thread may read it."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from companion.games.commands import Roll
from companion.games.cues import Cues, Gain, SeatCue, Tone
from companion.games.dice import DiceRequest
from companion.games.pieces import Pieces, Posting
from companion.games.rules import AnyRules, Status
from companion.table.history import boards, ledger
from companion.table.history.boards import Boards, Instructions
from companion.table.history.entries import Entry, Head, Move
from companion.table.history.listing import LogLine, log_lines
from companion.table.history.log import Log
from companion.table.history.pending import PendingThrows

RECENT_ENTRIES = 12
_MOVES_SEARCHED_FOR_ROLLS = 40


@dataclass(frozen=True)
class RolledDie:
    kind: str
    face: str
    roll: str
    """The key of the roll that holds it."""
    place: int
    id: str = ""
    """The camera's, if it saw the die."""


def recent_of(newest_first: Iterable[Entry]) -> tuple[Entry, ...]:
    entries = iter(newest_first)
    return next(entries), *islice((entry for entry in entries if not entry.replayed), RECENT_ENTRIES - 1)


@dataclass(frozen=True)
class GameSnapshot:
    log: Log
    state: Any
    recent: tuple[Entry, ...]
    """The last entry of the log, then the latest that are not replays."""
    boards: Boards = field(default_factory=Boards)

    @classmethod
    def load(cls, log: Log) -> "GameSnapshot":
        last = (log.latest(1) or [log.entry(1)])[0]
        recent = (last, *log.originals(RECENT_ENTRIES - 1, last.id))
        return cls(log, log.state(recent[0].head.tip), recent)

    def with_boards(self, boards: Boards) -> "GameSnapshot":
        """A copy that keeps what has been worked out so far, none of which depends on the boards."""
        other = copy(self)
        vars(other)["boards"] = boards
        return other

    def before(self, move: Entry) -> "GameSnapshot":
        """The game as it stood just before an earlier move."""
        parent = self.log.entry(move.played.parent or move.id)
        return GameSnapshot(self.log, self.log.state(parent.id), (parent,))

    def ending(self, turn: int) -> Entry | None:
        """The move that took the game past a turn, or ended it there."""
        ending = None
        for entry in self.line():
            if entry.turn < turn or (entry.turn == turn and self.rules.end_turn(self.log.state(entry.id))):
                break
            if entry.played.parent:
                ending = entry
        return ending

    def at_end_of(self, turn: int) -> "GameSnapshot":
        """The game just before a turn ended. The commands that it offers can be submitted as they are."""
        ending = self.ending(turn)
        return self.before(ending) if ending else self

    def open_turn(self, seat: int) -> "GameSnapshot | None":
        """The game at the end of a turn that the seat has yet to finish, though play has moved on."""
        turn = self.rules.open_turn(self.state, seat)
        return None if turn is None else self.at_end_of(turn)

    def line(self) -> Iterator[Entry]:
        """The moves that count, newest first."""
        return self.log.line(self.head.tip, self.recent)

    @cached_property
    def news(self) -> list[LogLine]:
        """The end of the log, newest first."""
        return log_lines(self.recent, self.line())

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

    @property
    def total_turn(self) -> int:
        """The turn that `total` is of. It stays until the next turn has a roll or a reward."""
        return self._rewards[0]

    def rewards(self, seat: int) -> list[Posting]:
        return [posting for posting in self._rewards[1] if posting.seat == seat]

    def total(self, seat: int) -> dict[str, int]:
        """All that the turn has paid a seat, in the order of its counters."""
        total = ledger.summed(posting.amounts for posting in self.rewards(seat))
        return {name: total[name] for name in self.status.tallies[seat] if name in total} if total else {}

    def ledger(self, seat: int) -> list[ledger.LedgerLine]:
        return ledger.ledger(self.log, self.head.tip, seat)

    @cached_property
    def cues(self) -> Cues:
        """The game's, with each seat's total added to its gains."""
        cues, tones = self.rules.cues(self.state), self.rules.tones
        if not tones:
            return cues
        seats = []
        for seat in range(len(self.rules.names)):
            own = cues.seats[seat] if cues.seats else SeatCue()
            gains = [{tones[name]: amount} for name, amount in self.total(seat).items() if name in tones]
            gains += [{gain.tone: gain.amount} for gain in own.gains if gain.tone is Tone.SPECIAL]
            total = ledger.summed(gains)  # type: ignore[arg-type]
            shown = (Gain(tone=tone, amount=total[tone]) for tone in Tone if total.get(tone, 0) > 0)
            seats.append(own.replace(gains=tuple(shown)))
        return cues.replace(seats=tuple(seats))

    @property
    def board_seats(self) -> list[int | None]:
        return [*range(len(self.rules.names)), None]

    def pieces(self, seat: int | None) -> Pieces:
        """All of a seat's pieces, counters included, or the shared ones for `None`."""
        return self._pieces[seat]

    def instructions(self, seat: int | None) -> Instructions:
        board = self.boards.of(seat)
        return boards.instructions(self.rules, self.state, board, self.pieces(seat), self.pieces(None))

    @cached_property
    def _pieces(self) -> dict[int | None, Pieces]:
        return {
            seat: boards.all_pieces(self.rules, self.state, self.status, seat) for seat in self.board_seats
        }

    @cached_property
    def _rewards(self) -> tuple[int, list[Posting]]:
        return ledger.latest_rewards(self.log, self.line())

    @cached_property
    def dice(self) -> list[RolledDie]:
        """The dice of the latest turn that had any, counted rolls first, without those thrown again."""
        dice: list[RolledDie] = []
        for move in sorted(self._latest_rolls(), key=lambda move: move.incidental):
            roll = self._roll_of(move)
            if move.rethrow:
                again = [die for die in dice if roll.faces(die.kind)]
                dice = [die for die in dice if not (die in again and die.roll == again[-1].roll)]
            ids = move.dice or [""] * len(roll.dice)
            thrown = (
                RolledDie(die.kind, die.face, roll.key, place, ids[place])
                for place, die in enumerate(roll.dice)
            )
            dice += sorted(thrown, key=lambda die: die.kind)
        return dice

    def _roll_of(self, move: Move) -> Roll:
        roll = self.log.command(move)
        assert isinstance(roll, Roll)
        return roll

    def _latest_rolls(self) -> list[Move]:
        found: list[tuple[int, Move]] = []
        for entry in islice(self.line(), _MOVES_SEARCHED_FOR_ROLLS):
            if found and entry.turn < found[0][0]:
                break
            if entry.move and entry.move.is_roll and not entry.move.void:
                found.append((entry.turn, entry.move))
        return [move for _, move in reversed(found)]

    @property
    def awaited_roll(self) -> DiceRequest | None:
        return next((asked for asked in self.requests if asked.awaited and asked.counted), None)

    def is_to_throw(self, seat: int | None) -> bool:
        """Whether a seat's page, or for `None` the table screen, asks for the awaited dice."""
        asked, status = self.awaited_roll, self.status
        if asked is None or asked.seat in status.self_throwing:
            return False
        return seat is None or asked.seat in (None, seat, *status.computers)

    def answered(self, key: str) -> tuple[Roll, DiceRequest] | None:
        """The latest roll with this key and the request that it answered, for correcting it."""
        for entry in self.line():
            if entry.played.is_roll and entry.played.key == key:
                roll = self._roll_of(entry.played)
                return roll, self.rules.request_of(self.before(entry).state, roll)
        return None

    def milestones(self) -> Iterator[Any]:
        """The opening state, then those after each turn's roll and at its end, loaded one at a time."""
        return map(self.log.state, self.log.milestones(self.head.tip))
