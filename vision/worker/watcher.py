"""The child's loop: frames in, throws and status out, and requests answered between frames."""

import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from vision.calibration.profile_file import ProfileError
from vision.camera import Frame, FrameSource, PhotoSource
from vision.dice import Reading, Throw
from vision.tracking import ThrowTracker, pictures
from vision.worker.calibration_handler import CalibrationHandler
from vision.worker.conditions import DriftCheck
from vision.worker.counted_photos import CountedPhotos
from vision.worker.learner import Learner
from vision.worker.libc import return_free_memory
from vision.worker.messages import (
    Alive,
    Call,
    Expect,
    Learn,
    Picture,
    ReadAgain,
    Reply,
    Request,
    SaveProfile,
    Timings,
)
from vision.worker.profile_store import ProfileStore
from vision.worker.status import CameraState, CameraStatus, CameraWarning
from vision.worker.supervisor import WorkerError

log = logging.getLogger(__name__)

_HEARTBEAT = 0.5
_TIMINGS_EACH = 200


class Watcher:
    def __init__(self, camera: FrameSource, profile: Path, send: Callable[[object], None]) -> None:
        self._camera = camera
        self._send = send
        self._store = ProfileStore(profile)
        self._learner = Learner(self._store)
        self._calibration = CalibrationHandler(camera, self._store, self._learner)
        self._drift = DriftCheck()
        recorded = getattr(camera, "recorded", False)
        self._tracker = ThrowTracker(self._read, self._learner.layout, recorded=recorded)
        self._counted = CountedPhotos(profile)
        self._status: CameraStatus | None = None
        self._ended = False
        self._beat = 0.0
        self._timings: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_TIMINGS_EACH))
        camera.restore(self._store.profile.camera_lock)
        if isinstance(camera, PhotoSource):
            camera.skip(self._counted)
        try:
            self._frame, self._first_seconds = camera.read()
        except EOFError:
            raise OSError("The recording has no pictures.") from None

    def run(self, calls: SimpleQueue[Call]) -> None:
        """Until the camera fails. A recording's last picture stays on show."""
        self._answer(calls.get())  # what to expect, which the first frame is read by
        self._see(self._first_seconds)
        while True:
            self._keep_up()
            try:
                while True:
                    self._answer(calls.get(block=self._ended, timeout=_HEARTBEAT))
            except Empty:
                if not self._ended:
                    self._watch()

    def _watch(self) -> None:
        began = time.monotonic()
        try:
            self._frame, seconds = self._camera.read()
        except EOFError:
            self._ended = True
            self._announce(self._tracker.finish())
        else:
            self._see(seconds)
            self._timings["a frame of a moving tray" if self._moving else "a frame"].append(
                time.monotonic() - began
            )

    def _read(self, frame: Frame, *, empty: Frame | None, stills: Sequence[Frame]) -> Reading:
        began = time.monotonic()
        reading = self._learner.read(frame, empty=empty, stills=stills)
        self._timings["a reading"].append(time.monotonic() - began)
        return reading

    def _see(self, seconds: float) -> None:
        if not isinstance(self._camera, PhotoSource):
            self._announce(self._tracker.see(self._frame, seconds))
        elif (photo := self._camera.photo) and photo not in self._counted:
            # Named after its photo, so that the table knows it again if we die before noting it.
            throw = self._tracker.read_photo(self._frame)
            self._announce(throw and replace(throw, id=photo))
            self._counted.add(photo)

    def _announce(self, throw: Throw | None) -> None:
        if throw:
            self._send(throw)
            self._learner.remember(throw, self._frame)

    def _keep_up(self) -> None:
        if time.monotonic() - self._beat >= _HEARTBEAT:
            if self._store.stale:
                self._send(Alive(busy=True))
                self._store.refresh()
                self._camera.restore(self._store.profile.camera_lock)
                self._tracker.lay_out(self._learner.layout)
            if not self._moving:
                self._store.save_if_due()
            self._send(Alive())
            self._beat = time.monotonic()
        if (status := self._status_now()) != self._status:
            self._status = status
            self._send(status)
            if status.state is CameraState.WATCHING:
                return_free_memory()

    @property
    def _moving(self) -> bool:
        return self._tracker.moving and not self._ended and not isinstance(self._camera, PhotoSource)

    def _status_now(self) -> CameraStatus:
        state = CameraState.MOVING if self._moving else CameraState.WATCHING
        profile, layout = self._store.profile, self._tracker.layout
        unreadable = (CameraWarning.PROFILE_UNREADABLE,) if self._store.error else ()
        return CameraStatus(
            CameraState.ENDED if self._ended else state,
            warnings=self._drift.warnings(profile.empty, self._tracker.settled) + unreadable,
            learnt=frozenset((example.kind, example.face) for example in profile.examples),
            outline=layout.outline,
            zones=layout.zones,
        )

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
            self._tracker.lay_out(self._learner.layout)
        self._keep_up()  # so that the status is up to date by the time the answer arrives
        if call.number is not None:
            self._send(Reply(call.number, answer, problem))
        elif problem:
            log.warning("%s", problem)

    def _carry_out(self, request: Request[Any]) -> object:
        match request:
            case Picture():
                return pictures.jpeg(self._frame)
            case Timings():
                return {work: list(seconds) for work, seconds in self._timings.items()}
            case ReadAgain() if isinstance(self._camera, PhotoSource):
                self._announce(self._tracker.read_photo(self._frame))
            case ReadAgain():
                self._announce(self._tracker.read_again())
            case SaveProfile():
                self._store.save_if_due(stopping=True)
            case Expect(expectation):
                self._learner.expect(expectation)
            case Learn(lessons, withdrawn):
                for lesson in lessons:
                    self._tracker.correct(lesson.die_id, lesson.kind, lesson.face)
                self._learner.learn(lessons, withdrawn)
            case _:
                return self._calibration.answer(request, self._frame)
        return None
