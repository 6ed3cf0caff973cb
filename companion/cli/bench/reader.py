"""`companion bench reader`: the reader's speed, size and accuracy."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
import cv2

import models
from companion.cli.dice_count import count_doubts
from models.scenes.demo_dice import STYLES
from models.scenes.tray import TrayRenderer, scatter
from vision.calibration.photos import CalibrationError, calibrate_folder
from vision.calibration.profile import Profile
from vision.camera import Frame
from vision.images import PhotoError, load_photo
from vision.labelled import LabelError, Score, load_labels
from vision.reader import Reader

_REPEATS = 15
_FIFTEEN_DICE = [
    ("blue", "1"),
    ("blue", "5"),
    ("patrol", "ship"),
    *(("green", face) for face in STYLES["green"].faces),
    *(("orange", face) for face in ["blank"] * 5 + ["credit-3", "income-2", "vp-2", "charge"]),
]


@click.command()
@click.argument("sets", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
def reader(sets: tuple[Path, ...]) -> None:
    """Time the dice reader on one thread, and score it on labelled SETS.

    A set is a folder with labels.jsonl. If it has a calibration/ folder, that is learnt first.
    """
    cv2.setNumThreads(1)
    try:
        for folder in sets:
            _score(folder)
    except (CalibrationError, LabelError, PhotoError) as error:
        raise click.ClickException(str(error)) from error
    _time_drawn_tray()
    size = sum(path.stat().st_size for path in (models.DETECTOR, models.FACE_READER))
    click.echo(f"Models on disk: {size / 1e6:.2f} MB")


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _blobs(frame: Frame) -> object:
    return cv2.SimpleBlobDetector.create().detect(cv2.cvtColor(cv2.medianBlur(frame, 7), cv2.COLOR_BGR2GRAY))


def _calibrate(folder: Path, name: str) -> Profile:
    start = time.process_time()
    profile = calibrate_folder(folder)
    click.echo(f"{name}: calibrated on {len(profile.examples)} dice in {time.process_time() - start:.1f} s")
    return profile


def _time_drawn_tray() -> None:
    tray = TrayRenderer()
    with tempfile.TemporaryDirectory() as folder:
        tray.write_calibration(Path(folder))
        taught = Reader(_calibrate(Path(folder), "Drawn tray"))
    frames = [tray.draw(scatter(_FIFTEEN_DICE, seed)) for seed in range(_REPEATS)]
    works = (taught.read, _blobs, Reader().read)
    times = [[_milliseconds(partial(work, frame)) for work in works] for frame in frames]
    ours, baseline, plain = map(statistics.median, zip(*times, strict=True))
    click.echo(
        f"Drawn tray, 15 dice at 1280x960: {ours:.1f} ms, {ours / baseline:.2f} of the blob detector's "
        f"{baseline:.1f} ms; {plain:.0f} ms with no profile"
    )


def _score(folder: Path) -> None:
    labels, calibration = load_labels(folder), folder / "calibration"
    profile = _calibrate(calibration, folder.name) if calibration.is_dir() else Profile()
    read, score, ours, baseline = Reader(profile).read, Score(), [], list[float]()
    for label in labels:
        frame = load_photo(folder / label.image)
        start = time.process_time()
        reading = read(frame)
        ours.append((time.process_time() - start) * 1000)
        baseline += [_milliseconds(partial(_blobs, frame))] if len(baseline) < _REPEATS else []
        score.count(label, reading, reading.sure and not count_doubts(reading, profile.faces))
    if not score.throws:
        raise LabelError(f"{folder}: no throws to score.")
    cocked = f", {score.cocked_flagged} of {score.cocked} cocked flagged" if score.cocked else ""
    click.echo(
        f"{folder.name}: {score.throws} throws, {score.exact / score.throws:.1%} exact, "
        f"{score.sure / score.throws:.1%} sure, {score.wrong_while_sure} wrong while sure{cocked}; "
        f"{statistics.median(ours):.0f} ms a photo, blob detector {statistics.median(baseline):.0f} ms"
    )
