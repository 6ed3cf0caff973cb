"""`companion bench watching`: what a still tray costs, and how soon a throw is reported."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice

import click
import cv2
import numpy as np

from models.scenes import film
from models.scenes.tray import TrayRenderer, scatter
from vision.camera import Frame
from vision.dice import Reading
from vision.reader import Reader
from vision.tracking import ThrowTracker

_FPS = 15
_STILL_FRAMES = 300
_SENSOR_NOISE = 3


@click.command()
@click.option("--throws", default=20, show_default=True, type=click.IntRange(1), help="How many to film.")
def watching(throws: int) -> None:
    """Time the motion check and the throw tracker on drawn 1280x960 frames, on one thread."""
    cv2.setNumThreads(0)
    tray, rng = TrayRenderer(), np.random.default_rng(0)
    grains = [rng.normal(0, _SENSOR_NOISE, tray.draw().shape).round().astype(np.int8) for _ in range(7)]
    lying = tray.draw(scatter([("d6", face) for face in "123456"]))
    for name, flicker in (("steady", 0), ("flickering", 0.04)):
        lit = (cv2.convertScaleAbs(lying, alpha=1 + flicker * step) for step in range(-3, 4))
        _time_still_tray(name, [_noisy(picture, grain) for picture, grain in zip(lit, grains, strict=True)])
    _time_throws(tray, throws, lambda picture: _noisy(picture, grains[rng.integers(len(grains))]))


def _noisy(picture: cv2.typing.MatLike, grain: cv2.typing.MatLike) -> Frame:
    return np.asarray(cv2.add(picture, grain, dtype=cv2.CV_8U), np.uint8)


def _milliseconds_each(work: Callable[[Frame], object], frames: Sequence[Frame], repeats: int) -> float:
    start = time.process_time()
    for frame in islice(cycle(frames), repeats):
        work(frame)
    return (time.process_time() - start) * 1000 / repeats


def _usual_motion_check(background: cv2.typing.MatLike, frame: Frame) -> int:
    """Grey, blur, subtract and threshold, at full size."""
    grey = cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), (21, 21), 0)
    return cv2.countNonZero(cv2.threshold(cv2.absdiff(background, grey), 25, 255, cv2.THRESH_BINARY)[1])


def _time_still_tray(light: str, frames: Sequence[Frame]) -> None:
    readings: list[Reading] = []

    def read(frame: Frame) -> Reading:
        readings.append(Reader().read(frame))
        return readings[-1]

    tracker, clock = ThrowTracker(read), count(step=1 / _FPS)
    for frame in frames:
        tracker.see(frame, next(clock))
    readings.clear()
    ours = _milliseconds_each(lambda frame: tracker.see(frame, next(clock)), frames, _STILL_FRAMES)
    usual = partial(_usual_motion_check, cv2.cvtColor(frames[0], cv2.COLOR_BGR2GRAY))
    click.echo(
        f"Still tray, {light} light: {ours:.2f} ms a frame, {ours * _FPS / 10:.1f}% of a core "
        f"at {_FPS} fps, {len(readings)} readings in {_STILL_FRAMES} frames; "
        f"full-size frame differencing {_milliseconds_each(usual, frames, _STILL_FRAMES // 5):.2f} ms"
    )


def _film(tray: TrayRenderer, throws: int) -> Iterator[tuple[Frame, bool]]:
    """Each picture, and whether it is the first in which a throw lies still."""
    rng, empty = np.random.default_rng(1), tray.draw()
    for seed in range(throws):
        dice = scatter([("d6", str(face)) for face in rng.integers(1, 7, rng.integers(1, 6))], seed)
        *rolling, settled = film.tumble(tray, dice, 8, rng)
        yield from ((picture, False) for picture in [empty, empty, *rolling])
        yield from ((settled, index == 0) for index in range(_FPS))
        yield from ((picture, False) for picture in film.lift(settled, empty, (dice[0].x, dice[0].y), 6))


def _time_throws(tray: TrayRenderer, throws: int, sensor: Callable[[Frame], Frame]) -> None:
    tracker, landed = ThrowTracker(Reader().read, recorded=True), 0
    delays, costs = [], []
    for index, (picture, landing) in enumerate(_film(tray, throws)):
        landed = index if landing else landed
        frame, start = sensor(picture), time.process_time()
        if tracker.see(frame, index / _FPS):
            costs.append((time.process_time() - start) * 1000)
            delays.append((index - landed) * 1000 / _FPS)
    if not delays:
        raise click.ClickException(f"None of the {throws} throws was reported.")
    click.echo(
        f"Throws: {len(delays)} events for {throws}; last movement to event "
        f"{statistics.median(delays):.0f} ms of video, at most {max(delays):.0f} ms; "
        f"then {statistics.median(costs):.0f} ms to read it with no profile"
    )
