"""`companion read`: the dice in photos and videos."""

import json
import mimetypes
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

import click

from companion.cli.dice_count import count_doubts, kinds_named
from companion.games.catalogue import GAMES
from companion.table.dice.feedback import expected_kinds
from hardware.cameras.video import VideoCamera
from hardware.errors import DeviceError
from vision.annotate import annotate
from vision.calibration.profile import Profile
from vision.calibration.profile_file import ProfileError, load_profile
from vision.camera import Frame
from vision.dice import Die, Reading, Throw
from vision.images import PhotoError, encode, load_photo
from vision.labelled import LABELS
from vision.reader import Reader
from vision.tracking import TrayLayout, throws_in

_VIDEO_SUFFIXES = frozenset({
    ".3g2", ".3gp", ".3gpp", ".asf", ".avi", ".flv", ".h264", ".h265", ".hevc", ".m2ts", ".m4v", ".mjpeg",
    ".mjpg", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".mxf", ".ogv", ".ts", ".vob",
    ".webm", ".wmv",
})  # fmt: skip
_Folder = click.Path(file_okay=False, path_type=Path)


@dataclass(frozen=True)
class _Result:
    source: str
    frame: Frame
    reading: Reading
    count_doubts: list[str] = field(default_factory=list)
    throw: Throw | None = None
    seconds: float = 0

    @property
    def doubts(self) -> list[str]:
        of_dice = (doubt for die in self.reading.dice for doubt in die.doubts)
        return list(dict.fromkeys([*self.count_doubts, *self.reading.doubts, *of_dice]))


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--profile", "profile_path", type=click.Path(path_type=Path), help="From `companion calibrate`."
)
@click.option("--game", type=click.Choice(list(GAMES)), help="Read this game's dice, taught or not.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object on each line.")
@click.option(
    "--annotate", "annotated", type=_Folder, help="Save pictures with the dice marked in this folder."
)
@click.option("--export-doubtful", "doubtful", type=_Folder, help="Add unsure throws to a labelled set here.")
def read(
    files: tuple[str, ...],
    profile_path: Path | None,
    game: str | None,
    as_json: bool,
    annotated: Path | None,
    doubtful: Path | None,
) -> None:
    """Read the dice in photos and videos.

    Prints a line for each photo, and for each settled throw of a video. With no profile and no game it
    reads ordinary pipped dice. A file that cannot be read is reported, and the rest are still read.
    """
    try:
        profile = load_profile(profile_path) if profile_path else Profile()
    except ProfileError as error:
        raise click.ClickException(str(error)) from error
    kinds = GAMES[game].dice if game else kinds_named(profile.faces)
    # A kind from another box is looked for only once it has been taught.
    in_play = [replace(kind, extra=kind.extra and kind.id not in profile.faces) for kind in kinds]
    read_frame, failed = partial(Reader(profile).read, kinds=expected_kinds(in_play) if game else ()), False
    for source in files:
        try:
            for result in _results(source, read_frame, profile):
                result = replace(result, count_doubts=count_doubts(result.reading, kinds))
                click.echo(json.dumps(_as_json(result)) if as_json else _as_text(result))
                _keep_pictures(result, annotated, doubtful)
        except (PhotoError, DeviceError) as error:
            click.ClickException(str(error)).show()
            failed = True
    if failed:
        raise SystemExit(1)


def _results(source: str, read_frame: Callable[..., Reading], profile: Profile) -> Iterator[_Result]:
    path, layout = Path(source), TrayLayout(profile.outline, profile.zones)
    if path.suffix.lower() not in _VIDEO_SUFFIXES and "video" not in (mimetypes.guess_type(path)[0] or ""):
        frame = load_photo(path)
        yield _Result(source, frame, read_frame(frame))
        return
    with VideoCamera(path, paced=False) as video:
        throw = None
        for throw, frame, seconds in throws_in(video, read_frame, layout):
            reading = Reading(tuple(lying.die for lying in throw.dice), throw.doubts)
            yield _Result(source, frame, reading, throw=throw, seconds=seconds)
    if throw is None:
        click.echo(f"{click.format_filename(source)}: no throw settles before the video ends.", err=True)


def _describe(die: Die) -> dict[str, object]:
    return {
        "kind": die.kind,
        "face": die.face,
        "box": die.box,
        "confidence": round(die.confidence, 3),
        "doubts": die.doubts,
        "runners_up": [
            asdict(guess) | {"confidence": round(guess.confidence, 3)} for guess in die.runners_up
        ],
    }


def _as_json(result: _Result) -> dict[str, object]:
    dice = [_describe(die) for die in result.reading.dice]
    line: dict[str, object] = {"source": result.source, "sure": not result.doubts, "doubts": result.doubts}
    if result.throw:
        line["time"] = round(result.seconds, 3)
        dice = [die | {"new": lying.new} for die, lying in zip(dice, result.throw.dice, strict=True)]
    return line | {"dice": dice}


def _as_text(result: _Result) -> str:
    where = click.format_filename(result.source) + (f" at {result.seconds:.2f} s" if result.throw else "")
    dice = [f"{die.kind} {die.face}{'' if die.sure else ' (unsure)'}" for die in result.reading.dice]
    if result.throw:
        dice = [
            die + ("" if lying.new else " (kept)") for die, lying in zip(dice, result.throw.dice, strict=True)
        ]
    why = f" [unsure: {', '.join(result.doubts)}]" if result.doubts and dice else ""
    return f"{where}: {', '.join(dice) or 'no dice'}{why}"


def _keep_pictures(result: _Result, annotated: Path | None, doubtful: Path | None) -> None:
    stem = Path(result.source).stem + (f"-{result.seconds:.2f}s" if result.throw else "")
    try:
        if annotated:
            _unused(annotated, stem, ".jpg").write_bytes(
                encode(annotate(result.frame, result.reading), ".jpg")
            )
        if doubtful and result.doubts:
            path = _unused(doubtful, stem, ".png")
            path.write_bytes(encode(result.frame, ".png"))
            with (doubtful / LABELS).open("a", encoding="utf-8") as labels:
                print(
                    json.dumps({"image": path.name, "labelled_by": "model"} | _as_json(result)), file=labels
                )
    except OSError as error:
        raise click.ClickException(f"{error.filename or annotated or doubtful}: {error.strerror}.") from error


def _unused(folder: Path, stem: str, suffix: str) -> Path:
    """Never the name of an existing file, which might be the photo itself."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
