"""The application's handle on the child process."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from vision.dice import Throw
from vision.worker.feedback import Expectation, Lesson
from vision.worker.messages import (
    Answer,
    Expect,
    Learn,
    Picture,
    ReadAgain,
    Request,
    SaveProfile,
    Source,
    Timings,
)
from vision.worker.status import CameraStatus
from vision.worker.supervisor import NO_CAMERA, Supervisor, Timeouts, WorkerError

if TYPE_CHECKING:
    from vision.camera import FrameSource

__all__ = ["CameraWorker", "WorkerError"]

log = logging.getLogger(__name__)

_PICTURE_LIFE = 0.15
"""Seconds for which every screen shares one picture."""
_SAVING = 3
"""Seconds that a child has to save its lessons before it is stopped."""


class CameraWorker:
    """Watches one camera at a time. Any thread may call it. It is the table's `CameraFeedback`.

    The callbacks run one at a time, on the worker's own thread, so they must not call `picture` or `ask`.
    """

    def __init__(
        self,
        on_throw: Callable[[Throw], None],
        on_status: Callable[[CameraStatus], None],
        timeouts: Timeouts | None = None,
    ) -> None:
        self._on_throw = on_throw
        self._on_status = on_status
        self._timeouts = timeouts or Timeouts()
        self._switching = threading.RLock()
        self._reporting = threading.RLock()
        self._supervisor: Supervisor | None = None
        self._expectation = Expectation()
        self._picture: tuple[float, bytes] | None = None
        self._calibration: threading.Timer | None = None
        self.status = CameraStatus()
        self.profile: Path | None = None
        self.calibrations_finished = 0
        self.test_throw: Throw | None = None
        """The latest throw that was kept from the game during calibration."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        """The child's, while there is one."""
        return supervisor.pid if (supervisor := self._supervisor) else None

    def watch(self, open_camera: "Callable[[], FrameSource] | None", profile: Path) -> None:
        """Start, or switch. `open_camera` is pickled and called in the child; `profile` need not exist."""
        with self._switching:
            self._stop()
            self.profile = profile
            if open_camera is None:
                self._report(CameraStatus())
                return
            self._supervisor = Supervisor(
                Source(open_camera, profile), self._timeouts, lambda: Expect(self._expectation), self._report
            )
            self._supervisor.start()

    def close(self) -> None:
        with self._switching:
            self._stop()
        if self._calibration:
            self._calibration.cancel()

    def picture(self) -> bytes | None:
        """A JPEG of what the camera sees."""
        latest = self._picture
        if latest is None or time.monotonic() - latest[0] > _PICTURE_LIFE:
            try:
                picture = self.ask(Picture(), timeout=3)
            except WorkerError:
                return None
            self._picture = latest = time.monotonic(), picture
        return latest[1]

    def timings(self) -> dict[str, list[float]]:
        """The child's latest durations of each kind of work, in seconds."""
        try:
            return self.ask(Timings(), timeout=3)
        except WorkerError:
            return {}

    def read_again(self) -> None:
        """Report the tray as it lies, with every die new."""
        self._tell(ReadAgain())

    def expect(self, expectation: Expectation) -> None:
        if expectation != self._expectation:
            self._expectation = expectation
            self._tell(Expect(expectation))

    def learn(self, lessons: Sequence[Lesson], withdrawn: Sequence[str] = ()) -> None:
        self._tell(Learn(tuple(lessons), tuple(withdrawn)))

    def ask(self, request: Request[Answer], timeout: float = 60) -> Answer:
        """Wait for the child's answer. Raises `WorkerError` if there is none."""
        if not (supervisor := self._supervisor):
            raise WorkerError(NO_CAMERA)
        return supervisor.ask(request, timeout)

    def calibrate_for(self, seconds: float) -> None:
        """Keep throws from the game for so long from now. It lapses, so a lost phone cannot stop a game."""
        with self._reporting:
            if self._calibration:
                self._calibration.cancel()
            self._calibration = threading.Timer(seconds, self._lapse) if seconds > 0 else None
            if self._calibration:
                self._calibration.daemon = True
                self._calibration.start()
            if self.status.calibrating != (seconds > 0):
                self.test_throw = None
                self._report(self.status)

    def forget_test_throw(self) -> None:
        self.test_throw = None

    def finish_calibration(self) -> None:
        with self._reporting:
            self.calibrations_finished += 1
            self.calibrate_for(0)

    def _lapse(self) -> None:
        with self._reporting:
            if self._calibration is threading.current_thread():
                self.calibrate_for(0)

    def _tell(self, request: Request[Any]) -> None:
        if supervisor := self._supervisor:
            supervisor.tell(request)

    def _stop(self) -> None:
        supervisor, self._supervisor, self._picture = self._supervisor, None, None
        if supervisor:
            with suppress(WorkerError):
                supervisor.ask(SaveProfile(), timeout=_SAVING)
            supervisor.stop()

    def _report(self, news: Throw | CameraStatus) -> None:
        with self._reporting:
            try:
                self._pass_on(news)
            except Exception:
                log.exception("The table could not take in what the camera saw")

    def _pass_on(self, news: Throw | CameraStatus) -> None:
        if isinstance(news, CameraStatus):
            status = replace(news, calibrating=self._calibration is not None)
            if status != self.status:
                self.status = status
                self._on_status(status)
        elif self.status.calibrating:
            self.test_throw = news
        else:
            self._on_throw(news)
