"""What it costs to correct an early roll of a long game, and to draw its statistics."""

import tracemalloc
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from companion.games.bots import next_commands
from companion.games.commands import Command, Roll
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import Adjust, Take, Use
from companion.games.space_base.views.review import review
from companion.table.commands import Actor, Confirm, Replace, Retract, TableCommand, Undo
from companion.table.history.preview import UnconfirmedError
from companion.table.history.revisions import is_counted_roll
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.database import Database
from companion.table.table import Table

_BOTS = Actor("Bots")
_NAMES = ("Amber", "Coral", "Teal", "Violet")
_VP_TO_START_AGAIN_AT = 20
_TRIES = 2
_TURNS_OF_ANSWERS = 8


@dataclass(frozen=True)
class HistoryCosts:
    """Seconds of processor time, each the least of two tries."""

    turns: int
    moves: int
    playing: float
    """The baseline: all the commands of the game, one at a time."""
    correcting: float
    usual_correction: float
    """The median over turns 2 to 11. Some corrections are soon forgotten, and others last the game."""
    previewed: float
    """Withdrawing turn 2's roll: tried, previewed and confirmed."""
    answer: float
    late_answer: float
    """Given after the next turn's throw. Both are medians."""
    statistics: float
    statistics_bytes: int


def measure(turns: int, seed: int = 0) -> HistoryCosts:
    with TemporaryDirectory() as folder, closing(Database(Path(folder) / "table.db")) as database:
        table = Table(database)
        playing = _seconds(lambda: play_turns(table, turns, Random(seed)))
        game = table.past_game(1)
        correcting = min(_undone(table, _correction(game, 2)) for _ in range(_TRIES))
        usual = median(_undone(table, _correction(game, turn)) for turn in range(2, min(turns, 11) + 1))
        previewed = min(_previewed(table, Retract(key="2:roll")) for _ in range(_TRIES))
        statistics = min(_seconds(lambda: _statistics(table.past_game(1))) for _ in range(_TRIES))
        tracemalloc.start()
        _statistics(game)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        moves, answers = sum(1 for _ in game.line()), _answers(table, Random(seed))
        return HistoryCosts(turns, moves, playing, correcting, usual, previewed, *answers, statistics, peak)


def play_turns(table: Table, turns: int, rng: Random) -> None:
    """A game of Shroom Doom in which scores are set back, so that nobody wins."""
    game = table.start(SpaceBase, SpaceBase.practice("shroom-doom", _NAMES, rng), _BOTS, practice=True)
    bot = game.rules.bot(rng)
    while game.status.turn <= turns and not game.status.over:
        commands: list[Command] = [
            Adjust(seat=seat, counter="vp", to=0)
            for seat, tally in enumerate(game.status.tallies)
            if tally["vp"] >= _VP_TO_START_AGAIN_AT
        ]
        for command in commands or next_commands(game.rules, bot, game.state):
            if not (
                isinstance(command, Use)
                and game.rules.status(game.rules.apply(game.state, command).state).over
            ):
                table.submit(command, _BOTS)
        game = table.snapshot.game or game


def _correction(game: GameSnapshot, turn: int) -> Replace:
    """One die, one pip out."""
    *_, entry = (entry for entry in game.line() if entry.turn == turn and is_counted_roll(entry))
    roll = Roll.model_validate(entry.played.command)
    first, *others = roll.dice
    corrected = roll.replace(dice=(first.replace(face=str(int(first.face) % 6 + 1)), *others))
    return Replace(key=roll.key, command=corrected.model_dump())


def _undone(table: Table, command: TableCommand | Command) -> float:
    seconds = _seconds(lambda: table.submit(command, _BOTS))
    table.submit(Undo(), _BOTS)
    return seconds


def _previewed(table: Table, command: Retract) -> float:
    def as_a_page_does() -> None:
        with suppress(UnconfirmedError):
            table.submit(command, _BOTS, warn=True)
        token = table.preview(command.model_dump(), _BOTS).token
        table.submit(Confirm(token=token, command=command.model_dump()), _BOTS, warn=True)

    seconds = _seconds(as_a_page_does)
    table.submit(Undo(), _BOTS)
    return seconds


def _answers(table: Table, rng: Random) -> tuple[float, float]:
    """In a new game, each seat takes each roll as its default did: at once, and a throw later."""
    game = table.start(SpaceBase, SpaceBase.practice("shroom-doom", _NAMES, rng), _BOTS, practice=True)
    bot, on_time, late, earlier = game.rules.bot(rng), [], [], list[Take]()
    while game.status.turn <= _TURNS_OF_ANSWERS:
        commands = next_commands(game.rules, bot, game.state)
        for command in commands:
            table.submit(command, _BOTS)
        game = table.snapshot.game or game
        if any(command.key == f"{game.status.turn}:roll" for command in commands):
            roll = game.state.turn.roll_id
            takes = [
                Take(seat=index, roll=roll, allocation=seat.receipt(roll).allocation)
                for index, seat in enumerate(game.state.seats)
            ]
            on_time += [_undone(table, take) for take in takes]
            late += [_undone(table, take) for take in earlier]
            earlier = takes
    return median(on_time), median(late)


def _statistics(game: GameSnapshot) -> object:
    assert isinstance(game.rules, SpaceBase)
    return review(map(game.rules.context, game.milestones()))


def _seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began
