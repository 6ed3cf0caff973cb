"""`companion bench reader`: the reader's speed, size and accuracy."""

import time
from functools import partial
from pathlib import Path

import click
import cv2

import models
from companion.bench.reader import labels_of, score_set, time_drawn_tray
from companion.cli.dice_count import count_doubts, kinds_named
from companion.games.catalogue import GAMES
from companion.table.dice.feedback import declared_kinds, expected_kinds
from vision.calibration.photos import CalibrationError, calibrate_folder
from vision.calibration.profile import Profile
from vision.images import PhotoError
from vision.labelled import LabelError
from vision.reader import Reader


@click.command()
@click.argument("sets", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--game", type=click.Choice(list(GAMES)), help="Read this game's dice untaught instead.")
def reader(sets: tuple[Path, ...], game: str | None) -> None:
    """Time the dice reader on one thread, and score it on labelled SETS.

    A set is a folder with labels.jsonl. If it has a calibration/ folder, that is learnt first. With --game
    nothing is learnt, and `?` is the right answer for a symbol that could be one of several.
    """
    cv2.setNumThreads(1)
    try:
        for folder in sets:
            _score(folder, game)
    except (CalibrationError, LabelError, PhotoError) as error:
        raise click.ClickException(str(error)) from error
    for case, taken in time_drawn_tray(expected_kinds(declared_kinds(None))).items():
        click.echo(
            f"Drawn tray, 15 dice at 1280x960, {case}: {taken.reader:.1f} ms, "
            f"{taken.reader / taken.blob_detector:.2f} of the blob detector's {taken.blob_detector:.1f} ms"
        )
    click.echo(f"Models on disk: {sum(path.stat().st_size for path in models.FILES) / 1e6:.2f} MB")


def _calibrate(folder: Path) -> Profile:
    start = time.process_time()
    profile = calibrate_folder(folder / "calibration")
    seconds = time.process_time() - start
    click.echo(f"{folder.name}: calibrated on {len(profile.examples)} dice in {seconds:.1f} s")
    return profile


def _score(folder: Path, game: str | None) -> None:
    labels = labels_of(folder)
    profile = _calibrate(folder) if not game and (folder / "calibration").is_dir() else Profile()
    kinds = GAMES[game].dice if game else kinds_named(profile.faces)
    expected = expected_kinds(kinds) if game else ()
    score, taken = score_set(
        folder,
        [label.untaught(expected) for label in labels],
        partial(Reader(profile).read, kinds=expected),
        lambda reading: reading.sure and not count_doubts(reading, kinds),
    )
    cocked = f", {score.cocked_flagged} of {score.cocked} cocked flagged" if score.cocked else ""
    click.echo(
        f"{folder.name}: {score.throws} throws, {score.exact / score.throws:.1%} exact, "
        f"{score.sure / score.throws:.1%} sure, {score.wrong_while_sure} wrong while sure{cocked}; "
        f"{taken.reader:.0f} ms a photo, blob detector {taken.blob_detector:.0f} ms"
    )
