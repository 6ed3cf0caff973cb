"""A whole table in a process of its own, with bots at the controls, to be measured from outside."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from companion.app import Running, running_table
from companion.demo.players import BOT
from companion.demo.tray import DemoTray
from companion.games.bots import next_commands
from companion.games.commands import Command, Face, Roll
from companion.games.space_base import SpaceBase
from companion.table.commands import Dismiss, GoBack, IgnoreThrow
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.folder import DataFolder
from hardware.cameras import CameraSource
from vision.dice import Die, Throw, TrayDie

if TYPE_CHECKING:
    from vision.camera import FrameSource

SEATS = 7
_NAMES = tuple(f"Seat {seat + 1}" for seat in range(SEATS))
_CAMERA_PATIENCE_SECONDS = 120


class Stage:
    """Lives in the table's process. Its public methods are called through `Remote`."""

    def __init__(self, running: Running) -> None:
        self._running = running
        self._table = running.services.table
        self._tray: DemoTray | None = None

    def join_link(self) -> str:
        services = self._running.services
        return f"{services.address()}/join/{services.codes.join}"

    def new_game(self, seed: int) -> int:
        rng = Random(seed)
        game = self._table.start(SpaceBase, SpaceBase.practice("shroom-doom", _NAMES, rng), BOT)
        self._bot = game.rules.bot(rng)
        return game.id

    def play_to_the_end(self, spare_throws: int, times: int = 1) -> int:
        """Log a whole game so many times over, then go back a few throws. Returns the log's length."""
        for _ in range(times):
            self._table.submit(GoBack(entry=1), BOT)
            before_throws = []
            while rolls := self._advance():
                before_throws.append(self._game.recent[0].id)
                for roll in rolls:
                    self._table.submit(roll, BOT)
        self._table.submit(GoBack(entry=before_throws[-spare_throws:][0]), BOT)
        entry = self._game.recent[0].id
        for seat in self._game.board_seats:  # as players do, once they have put their boards back
            self._table.submit(Dismiss(seat=seat, entry=entry), BOT)
        return entry

    def copy_game(self, copies: int) -> None:
        database, original = self._table.database, self._game.id
        with database.transaction():
            for _ in range(copies):
                [(copy,)] = database.rows(
                    "INSERT INTO games SELECT NULL, checksum, rules, summary, config, opening FROM games "
                    "WHERE id = ? RETURNING id",
                    original,
                )
                database.rows(
                    "INSERT INTO entries SELECT ?, checksum, id, uid, entry, state FROM entries "
                    "WHERE game = ?",
                    copy,
                    original,
                )

    def prepare_throw(self) -> int | None:
        """Play up to the next throw. Returns the last log entry, or `None` once the game is over."""
        self._dice: Sequence[Face] = [die for roll in self._advance() for die in roll.dice]
        return self._game.recent[0].id if self._dice else None

    def report_throw(self) -> tuple[float, int]:
        """Hand the table the prepared dice as the reader would. Returns when, and the entry that resulted."""
        dice = [
            TrayDie(uuid4().hex, Die(die.kind, die.face, (0, 0, 1, 1), 1), True, die.zone)
            for die in self._dice
        ]
        began = monotonic()
        self._table.submit_throw(Throw(uuid4().hex, tuple(dice)))
        return began, self._game.recent[0].id

    def lay_tray(self, paced: bool) -> Callable[[], "FrameSource"]:
        """Returns what opens the camera over it."""
        self._tray = DemoTray(self._running.services.folder.demo, SEATS, paced)
        return self._tray.open_camera

    def watch_tray(self, open_camera: Callable[[], "FrameSource"]) -> None:
        assert self._tray
        self._running.camera.worker.watch(open_camera, self._tray.profile)
        self._until(lambda: self._running.camera.worker.status.sees)

    def film_throw(self) -> None:
        """Throw the prepared dice in front of the camera, and wait until the reader has reported them."""
        assert self._tray
        before = self._table.snapshot.throw
        self._tray.throw(self._dice)
        self._until(lambda: self._table.snapshot.throw is not before)
        while queries := self._game.tray.queries:
            self._table.submit(IgnoreThrow(query=queries[0].id), BOT)

    @property
    def _game(self) -> GameSnapshot:
        game = self._table.snapshot.game
        assert game
        return game

    def _advance(self) -> list[Roll]:
        while not self._game.status.over:
            commands: Sequence[Command] = next_commands(self._game.rules, self._bot, self._game.state)
            if rolls := [command for command in commands if isinstance(command, Roll)]:
                return rolls
            self._table.submit(commands[0], BOT)
        return []

    def _until(self, happened: Callable[[], bool]) -> None:
        deadline = monotonic() + _CAMERA_PATIENCE_SECONDS
        while not happened():
            if monotonic() > deadline:
                raise TimeoutError("The simulated camera reported nothing.")
            self._table.wait(self._table.snapshot.version, 0.05)


class Remote:
    def __init__(self, pipe: Connection, pid: int) -> None:
        self._pipe = pipe
        self.pid = pid

    def call(self, method: Callable[..., Any], *arguments: object) -> Any:
        """Run a method of `Stage` in the table's process."""
        self._pipe.send((method.__name__, arguments))
        return self._pipe.recv()


@contextmanager
def staged(data: Path) -> Iterator[Remote]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_perform, args=(data, theirs))
    process.start()
    theirs.close()
    assert process.pid
    try:
        yield Remote(ours, process.pid)
    finally:
        ours.close()
        process.join()


def _perform(data: Path, pipe: Connection) -> None:
    with running_table(DataFolder(data), "127.0.0.1", 0, CameraSource.parse("none")) as running:
        stage = Stage(running)
        while True:
            try:
                name, arguments = pipe.recv()
            except EOFError:
                return
            pipe.send(getattr(stage, name)(*arguments))
