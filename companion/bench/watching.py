"""What a still tray costs, and how soon a throw is reported, on drawn frames and in processor time."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle, islice

import cv2
import numpy as np

from companion.table.dice.feedback import declared_kinds, expected_kinds
from models.scenes import film
from models.scenes.tray import TrayRenderer, scatter
from vision.camera import Frame
from vision.dice import Reading
from vision.reader import Reader
from vision.tracking import ThrowTracker

FPS = 15
STILL_FRAMES = 300
_SENSOR_NOISE = 3
_FIXED_WAIT = 0.2


@dataclass(frozen=True)
class StillTray:
    milliseconds: float
    readings: int
    baseline_milliseconds: float


@dataclass(frozen=True)
class Delay:
    """Seconds from the first frame in which a throw lies still."""

    to_event: float
    waiting_then_reading: float


class WatchingBench:
    def __init__(self) -> None:
        cv2.setNumThreads(0)
        self._tray, self._rng = TrayRenderer(), np.random.default_rng(0)
        shape = self._tray.draw().shape
        self._grains = [self._rng.normal(0, _SENSOR_NOISE, shape).round().astype(np.int8) for _ in range(7)]
        self._reader, self._kinds = Reader(), expected_kinds(declared_kinds(None))
        self._readings = 0

    def still_tray(self, flicker: float) -> StillTray:
        lying = self._tray.draw(scatter([("blue", face) for face in "123456"]))
        frames = [self._noisy(cv2.convertScaleAbs(lying, alpha=1 + flicker * step)) for step in range(-3, 4)]
        tracker, clock = ThrowTracker(self._read), count(step=1 / FPS)
        for frame in frames:
            tracker.see(frame, next(clock))
        self._readings = 0
        ours = _seconds_each(lambda frame: tracker.see(frame, next(clock)), frames, STILL_FRAMES)
        baseline = partial(_frame_difference, cv2.cvtColor(frames[0], cv2.COLOR_BGR2GRAY))
        return StillTray(
            1000 * ours, self._readings, 1000 * _seconds_each(baseline, frames, STILL_FRAMES // 5)
        )

    def delays(self, throws: int) -> Iterator[Delay]:
        """As with a live camera, a frame is dropped if the next has come before the tracker is free."""
        tracker, landed, busy_until = ThrowTracker(self._read, recorded=True), 0.0, 0.0
        for index, (picture, landing) in enumerate(self._film(throws)):
            seconds = index / FPS
            landed = seconds if landing else landed
            if busy_until >= seconds + 1 / FPS:
                continue
            frame, start = self._noisy(picture), time.process_time()
            throw = tracker.see(frame, seconds)
            busy_until = max(busy_until, seconds) + time.process_time() - start
            if throw:
                yield Delay(busy_until - landed, _FIXED_WAIT + _seconds_each(self._read, [frame], 1))

    def _read(self, frame: Frame, *, empty: Frame | None = None, stills: Sequence[Frame] = ()) -> Reading:
        self._readings += 1
        return self._reader.read(frame, self._kinds, empty=empty, stills=stills)

    def _noisy(self, picture: cv2.typing.MatLike) -> Frame:
        grain = self._grains[self._rng.integers(len(self._grains))]
        return np.asarray(cv2.add(picture, grain, dtype=cv2.CV_8U), np.uint8)

    def _film(self, throws: int) -> Iterator[tuple[Frame, bool]]:
        """Each picture, and whether it is the first in which a throw lies still."""
        rng, empty = np.random.default_rng(1), self._tray.draw()
        for seed in range(throws):
            faces = [("blue", str(face)) for face in rng.integers(1, 7, 2)] + [("patrol", "blank")]
            dice = scatter(faces + [("orange", "blank")] * int(rng.integers(6)), seed)
            *rolling, settled = film.tumble(self._tray, dice, 8, rng)
            yield from ((picture, False) for picture in [*[empty] * 8, *rolling])
            yield from ((settled, index == 0) for index in range(FPS))
            yield from ((picture, False) for picture in film.lift(settled, empty, (dice[0].x, dice[0].y), 6))


def _seconds_each(work: Callable[[Frame], object], frames: Sequence[Frame], repeats: int) -> float:
    start = time.process_time()
    for frame in islice(cycle(frames), repeats):
        work(frame)
    return (time.process_time() - start) / repeats


def _frame_difference(background: cv2.typing.MatLike, frame: Frame) -> int:
    """The usual motion check: grey, blur, subtract and threshold, at full size."""
    grey = cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), (21, 21), 0)
    return cv2.countNonZero(cv2.threshold(cv2.absdiff(background, grey), 25, 255, cv2.THRESH_BINARY)[1])
