"""What it costs to correct an early roll of a long game, and to draw its statistics."""

import tracemalloc
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from companion.games.bots import next_commands
from companion.games.commands import Command, Roll
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import Adjust, Use
from companion.games.space_base.views.review import review
from companion.table.commands import Actor, Replace, Undo
from companion.table.history.revisions import is_counted_roll
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.database import Database
from companion.table.table import Table

_BOTS = Actor("Bots")
_NAMES = ("Amber", "Coral", "Teal", "Violet")
_VP_TO_START_AGAIN_AT = 20
_TRIES = 2


@dataclass(frozen=True)
class HistoryCosts:
    """Seconds of processor time, each the least of two tries."""

    turns: int
    moves: int
    playing: float
    """The baseline: all the commands of the game, one at a time."""
    correcting: float
    statistics: float
    statistics_bytes: int


def measure(turns: int, seed: int = 0) -> HistoryCosts:
    with TemporaryDirectory() as folder, closing(Database(Path(folder) / "table.db")) as database:
        table = Table(database)
        playing = _seconds(lambda: play_turns(table, turns, Random(seed)))
        game = table.past_game(1)
        correcting = []
        for _ in range(_TRIES):
            correction = _correction(game)
            correcting.append(_seconds(lambda: table.submit(correction, _BOTS)))  # noqa: B023
            table.submit(Undo(), _BOTS)
        statistics = min(_seconds(lambda: _statistics(table.past_game(1))) for _ in range(_TRIES))
        tracemalloc.start()
        _statistics(game)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return HistoryCosts(turns, sum(1 for _ in game.line()), playing, min(correcting), statistics, peak)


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


def _correction(game: GameSnapshot) -> Replace:
    """One die of turn 2, one pip out."""
    *_, entry = (entry for entry in game.line() if entry.turn == 2 and is_counted_roll(entry))
    roll = Roll.model_validate(entry.played.command)
    first, *others = roll.dice
    corrected = roll.replace(dice=(first.replace(face=str(int(first.face) % 6 + 1)), *others))
    return Replace(key=roll.key, command=corrected.model_dump())


def _statistics(game: GameSnapshot) -> object:
    assert isinstance(game.rules, SpaceBase)
    return review(map(game.rules.context, game.milestones()))


def _seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began
