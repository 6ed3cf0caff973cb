"""Measures the dice reader: its accuracy on labelled sets, and its speed beside a blob detector."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
from pydantic import ValidationError

from companion.games.validation import first_problem
from models.scenes.demo_dice import STYLES
from models.scenes.tray import TrayRenderer, scatter
from vision.calibration.photos import calibrate_folder
from vision.camera import Frame
from vision.dice import ExpectedKind, Reading
from vision.images import load_photo
from vision.labelled import Label, LabelError, Score, load_labels
from vision.reader import Reader

_REPEATS = 15
_FIFTEEN_DICE = [
    ("blue", "1"),
    ("blue", "5"),
    ("patrol", "ship"),
    *(("green", face) for face in STYLES["green"].faces),
    *(("orange", face) for face in ["blank"] * 5 + ["credit-3", "income-2", "vp-2", "charge"]),
]


@dataclass(frozen=True)
class ReadingTime:
    """Median milliseconds of processor time."""

    reader: float
    blob_detector: float


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _blobs(frame: Frame) -> object:
    return cv2.SimpleBlobDetector.create().detect(cv2.cvtColor(cv2.medianBlur(frame, 7), cv2.COLOR_BGR2GRAY))


def _timed(read: Callable[[Frame], object], frames: Iterable[Frame]) -> ReadingTime:
    times = [[_milliseconds(partial(work, frame)) for work in (read, _blobs)] for frame in frames]
    return ReadingTime(*map(statistics.median, zip(*times, strict=True)))


def time_drawn_tray(game: Sequence[ExpectedKind]) -> dict[str, ReadingTime]:
    """Fifteen dice at 1280x960: all plain, with one cocked and so read twice, and with no profile."""
    tray = TrayRenderer()
    with tempfile.TemporaryDirectory() as folder:
        tray.write_calibration(Path(folder))
        taught = Reader(calibrate_folder(Path(folder)))
    throws = [scatter(_FIFTEEN_DICE, seed) for seed in range(_REPEATS)]
    frames = [tray.draw(dice) for dice in throws]
    cocked = (tray.draw([replace(first, lean=28), *rest]) for first, *rest in throws)
    return {
        "calibrated": _timed(taught.read, frames),
        "calibrated, one cocked": _timed(taught.read, cocked),
        "no profile": _timed(Reader().read, frames),
        "no profile, in a game": _timed(partial(Reader().read, kinds=game), frames),
    }


def labels_of(folder: Path) -> list[Label]:
    """Raises `LabelError`, worded in full."""
    try:
        return load_labels(folder)
    except LabelError as error:
        if isinstance(error.__cause__, ValidationError):
            raise LabelError(f"{error}: {first_problem(error.__cause__)}") from error
        raise


def score_set(
    folder: Path,
    labels: Iterable[Label],
    read: Callable[[Frame], Reading],
    is_sure: Callable[[Reading], bool],
) -> tuple[Score, ReadingTime]:
    score, ours, baseline = Score(), [], list[float]()
    for label in labels:
        frame = load_photo(folder / label.image)
        start = time.process_time()
        reading = read(frame)
        ours.append((time.process_time() - start) * 1000)
        baseline += [_milliseconds(partial(_blobs, frame))] if len(baseline) < _REPEATS else []
        score.count(label, reading, is_sure(reading))
    if not score.throws:
        raise LabelError(f"{folder}: no throws to score.")
    return score, ReadingTime(statistics.median(ours), statistics.median(baseline))
