"""The child's loop: frames in, throws and status out, and requests answered between frames."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from vision.calibration.profile_file import ProfileError
from vision.camera import FrameSource
from vision.dice import Throw
from vision.tracking import ThrowTracker, pictures
from vision.worker.calibration_handler import CalibrationHandler
from vision.worker.conditions import drift
from vision.worker.corrections import Corrections
from vision.worker.libc import return_free_memory
from vision.worker.messages import Alive, Call, Correct, Picture, ReadAgain, Reply, Request, UseProfile
from vision.worker.profile_store import ProfileStore
from vision.worker.status import CameraState, CameraStatus, CameraWarning
from vision.worker.supervisor import WorkerError

log = logging.getLogger(__name__)

_HEARTBEAT = 0.5


class Watcher:
    def __init__(self, camera: FrameSource, profile: Path, send: Callable[[object], None]) -> None:
        self._camera = camera
        self._send = send
        self._knowledge = ProfileStore(profile)
        self._teacher = CalibrationHandler(camera, self._knowledge)
        self._corrections = Corrections(self._knowledge)
        recorded = getattr(camera, "recorded", False)
        self._tracker = ThrowTracker(self._knowledge.read, self._knowledge.layout, recorded=recorded)
        self._status: CameraStatus | None = None
        self._drift: tuple[CameraWarning, ...] = ()
        self._drift_of: tuple[object, object] = (None, None)
        self._ended = False
        self._beat = 0.0
        camera.restore(self._knowledge.profile.camera_lock)
        try:
            self._frame, self._first_seconds = camera.read()
        except EOFError:
            raise OSError("The recording has no pictures.") from None

    def run(self, calls: SimpleQueue[Call]) -> None:
        """Until the camera fails. A recording's last picture stays on show."""
        self._tracker.see(self._frame, self._first_seconds)
        while True:
            self._keep_up()
            try:
                while True:
                    self._answer(calls.get(block=self._ended, timeout=_HEARTBEAT))
            except Empty:
                if not self._ended:
                    self._watch()

    def _watch(self) -> None:
        try:
            self._frame, seconds = self._camera.read()
        except EOFError:
            self._ended = True
            self._announce(self._tracker.finish())
        else:
            self._announce(self._tracker.see(self._frame, seconds))

    def _announce(self, throw: Throw | None) -> None:
        if throw:
            self._send(throw)
            self._corrections.remember(throw, self._frame)

    def _keep_up(self) -> None:
        if time.monotonic() - self._beat >= _HEARTBEAT:
            if self._knowledge.stale:
                self._send(Alive(busy=True))
                self._knowledge.refresh()
                self._camera.restore(self._knowledge.profile.camera_lock)
                self._tracker.lay_out(self._knowledge.layout)
            self._send(Alive())
            self._beat = time.monotonic()
        if (status := self._status_now()) != self._status:
            self._status = status
            self._send(status)
            if status.state is CameraState.WATCHING:
                return_free_memory()

    def _status_now(self) -> CameraStatus:
        state = CameraState.MOVING if self._tracker.moving else CameraState.WATCHING
        unreadable = (CameraWarning.PROFILE_UNREADABLE,) if self._knowledge.error else ()
        return CameraStatus(
            CameraState.ENDED if self._ended else state,
            warnings=self._drift_now() + unreadable,
            calibrated=bool(self._knowledge.profile.examples),
        )

    def _drift_now(self) -> tuple[CameraWarning, ...]:
        empty_tray, settled = self._knowledge.empty_tray, self._tracker.settled
        if (empty_tray, settled) != self._drift_of:
            self._drift_of = empty_tray, settled
            self._drift = drift(empty_tray, settled) if empty_tray and settled and not settled.plain else ()
        return self._drift

    def _answer(self, call: Call) -> None:
        slow = not isinstance(call.request, Picture)
        if slow:
            self._send(Alive(busy=True))
        answer, problem = None, None
        try:
            answer = self._carry_out(call.request)
        except (WorkerError, ProfileError, OSError) as error:
            problem = str(error)
        if slow:
            self._beat = 0
        self._keep_up()  # so that the status is up to date by the time the answer arrives
        if call.number is not None:
            self._send(Reply(call.number, answer, problem))
        elif problem:
            log.warning("%s", problem)

    def _carry_out(self, request: Request[Any]) -> object:
        match request:
            case Picture():
                return pictures.jpeg(self._frame)
            case ReadAgain():
                self._announce(self._tracker.read_again())
            case UseProfile(wanted):
                self._knowledge.in_use = wanted
            case Correct(die_id, kind, face):
                self._tracker.correct(die_id, kind, face)
                self._corrections.learn(request)
            case _:
                answer = self._teacher.answer(request, self._frame)
                self._tracker.lay_out(self._knowledge.layout)
                return answer
        return None
