"""Points the worker at whichever tray the game on the table is played in, and tells it of that game."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Protocol

from companion.games.commands import Face
from companion.table.dice.feedback import FeedbackRelay
from companion.table.table import Table
from vision.worker import CameraState, CameraStatus, CameraWorker

if TYPE_CHECKING:
    from vision.camera import FrameSource

Opener = Callable[[], "FrameSource"]


class SimulatedTray(Protocol):
    @property
    def profile(self) -> Path: ...

    @property
    def open_camera(self) -> Opener: ...

    def throw(self, dice: Sequence[Face]) -> None: ...


class CameraSwitch:
    """A practice game gets the simulated tray, and any other the owner's camera."""

    def __init__(
        self, table: Table, profile: Path, simulate: Callable[[CameraWorker], SimulatedTray]
    ) -> None:
        self.worker = CameraWorker(table.submit_throw, self._show_status)
        self._table = table
        self._profile = profile
        self._simulate = simulate
        self._lock = Lock()
        self._real: Opener | None = None
        self._watched: tuple[Opener | None, Path] | None = None
        self._feedback = FeedbackRelay(self.worker)
        self._shown: CameraStatus | None = None
        self._changed = Event()
        self._closing = False
        # Switching waits for the worker, which may be waiting for the table, so it needs a thread of its own.
        self._thread = Thread(target=self._run, name="camera-switch", daemon=True)
        self._thread.start()
        table.subscribe(self._changed.set)

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        self._thread.join()
        self.worker.close()

    @cached_property
    def demo_tray(self) -> SimulatedTray:
        return self._simulate(self.worker)

    def use(self, camera: Opener | None) -> None:
        """Choose the owner's camera."""
        self._real = camera
        self._follow_the_game()

    def reopen(self) -> None:
        """Take up a replaced profile. A worker that sees does so unasked, and would replay a recording."""
        if not self.worker.status.sees:
            self._watched = None
            self._follow_the_game()

    def _run(self) -> None:
        while self._changed.wait() and not self._closing:
            self._changed.clear()
            self._follow_the_game()

    def _follow_the_game(self) -> None:
        with self._lock:
            game = self._table.snapshot.game
            self._feedback.follow(game, calibrating=self.worker.status.calibrating)
            wanted: tuple[Opener | None, Path] = (self._real, self._profile)
            if game and game.practice:
                wanted = (self.demo_tray.open_camera, self.demo_tray.profile)
            if wanted != self._watched:
                self._watched = wanted
                self.worker.watch(*wanted)

    def _show_status(self, status: CameraStatus) -> None:
        # Pages do not show movement, and redrawing them as it ends would hold up the throw that follows.
        if status.state is not CameraState.MOVING and status != self._shown:
            self._shown = status
            self._table.notify()
