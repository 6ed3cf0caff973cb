"""How much an evening writes to the card, at a table that has stored many games."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from time import process_time
from uuid import uuid4

from companion.demo.tray import DemoTray
from companion.games.bots import play_out
from companion.games.commands import Command
from companion.games.space_base import SpaceBase
from companion.table.commands import Actor
from companion.table.recovery.archive import write_backup
from companion.table.recovery.backups import BACKUP_SECONDS, keep_backup
from companion.table.recovery.copying import StoredGame
from companion.table.recovery.opening import open_table
from companion.table.storage.folder import DataFolder
from companion.table.table import Table
from vision.worker.profile_store import ProfileStore

EVENING_SECONDS = 3 * 3600
GAMES_AN_EVENING = 3
_NAMES = ("Amber", "Coral", "Teal", "Violet")
_BOT = Actor("Bot")


@dataclass(frozen=True)
class Writes:
    """In bytes."""

    database: int
    first_backup: int
    """Once in a table's life: it shelves every old game."""
    profile: int
    play: int
    learning: int
    backups: int
    whole_backups: int
    """The baseline: as many backups, each a copy of the database and then a zip of everything."""
    start_seconds: float


def measure(folder: DataFolder, stored_games: int, profile: Path | None) -> Writes:
    with open_table(folder) as table:
        for command in _game(table, seed=0):
            table.submit(command, _BOT)
        game = StoredGame(table.database, 1)
        with table.database.transaction():
            for _ in range(stored_games - 1):
                game.add_to(table.database, None)
    shutil.copy(profile or _demo_profile(folder), folder.profile)
    learner = _EndlessLearner(folder.profile)
    began = process_time()
    with open_table(folder) as table:
        start_seconds = process_time() - began
        first_backup = _backup(table, folder)
        before, backups, learning, count = _written(), 0, 0, 0
        for seed in range(1, GAMES_AN_EVENING + 1):
            commands = _game(table, seed)
            between = len(commands) * GAMES_AN_EVENING * BACKUP_SECONDS // EVENING_SECONDS
            for number, command in enumerate(commands, 1):
                table.submit(command, _BOT)
                learning += learner.wait(EVENING_SECONDS / GAMES_AN_EVENING / len(commands))
                if number % between == 0 or number == len(commands):
                    backups, count = backups + _backup(table, folder), count + 1
    play = _written() - before - backups - learning
    write_backup(folder, whole := folder.path / "whole.zip")
    size = folder.database.stat().st_size
    whole_backups, taught = count * (size + whole.stat().st_size), folder.profile.stat().st_size
    return Writes(size, first_backup, taught, play, learning, backups, whole_backups, start_seconds)


class _EndlessLearner:
    """The worst that sure throws can do: the profile has changed whenever it may be saved."""

    def __init__(self, path: Path) -> None:
        self._now = 0.0
        self._store = ProfileStore(path, lambda: self._now)
        self._learn()

    def wait(self, seconds: float) -> int:
        before, self._now = _written(), self._now + seconds
        self._store.save_if_due()
        if written := _written() - before:
            self._learn()
        return written

    def _learn(self) -> None:
        oldest, *others = (profile := self._store.profile).examples
        self._store.keep(replace(profile, examples=(*others, replace(oldest, id=uuid4().hex))), urgent=False)


def _demo_profile(folder: DataFolder) -> Path:
    tray = DemoTray(folder.demo)
    tray.open_camera().close()
    return tray.profile


def _game(table: Table, seed: int) -> list[Command]:
    rng = Random(seed)
    game = table.start(SpaceBase, SpaceBase.practice("shroom-doom", _NAMES, rng), _BOT)
    return [command for command, _ in play_out(game.rules, rng)]


def _backup(table: Table, folder: DataFolder) -> int:
    before = _written()
    keep_backup(table.database, folder)
    return _written() - before


def _written() -> int:
    """What this process has sent to storage, in whole pages, as Linux counts it."""
    counters = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counters["write_bytes"])
