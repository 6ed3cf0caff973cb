"""Learns a table's dice from photos."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from models import BLANK
from vision import thresholds
from vision.calibration.finder import likely_dice, possible_dice
from vision.calibration.profile import Profile, make_example
from vision.calibration.review import Problem, ProfileFinding, review
from vision.camera import Frame
from vision.classification.example import Example
from vision.detection.detector import same_place
from vision.detection.pyramid import Pyramid
from vision.detection.search import is_part_of
from vision.dice import Box, tidy_name
from vision.images import PHOTO_SUFFIXES, load_photo

EMPTY = "empty"
_SHORTEST_SIDE, _LONGEST_SIDE = 64, 2048


class CalibrationError(ValueError):
    """Its message names the file and the cause."""


@dataclass(frozen=True, eq=False)
class _PhotographedDie:
    example: Example
    thumbnail: Frame
    """Of the die's box, for telling a die that never moved."""


def calibrate_folder(
    folder: Path, base: Profile | None = None, warn: Callable[[str], object] = lambda _: None
) -> Profile:
    """Add `empty/*.jpg` and `KIND/FACE/*.jpg` to `base`. `warn` is told of each die that is left out."""
    profile = base or Profile()
    empties, photos = _layout(folder)
    for path in empties:
        frame = _load(path)
        if min(frame.shape[:2]) < _SHORTEST_SIDE:
            raise CalibrationError(f"{path}: too small to be a photo of the empty tray. Move it elsewhere.")
        if _holds_a_loose_die(frame, [photo for photo, _, _ in photos]):
            raise CalibrationError(f"{path}: the empty tray has a die in it. Move or retake the photo.")
        profile = replace(profile, empty=frame)
    dice = [each for photo in photos for each in _dice_in(*photo, folder, profile.empty, warn)]
    examples = _without_bystanders(dice, folder, warn)
    if not examples:
        raise CalibrationError(f"{folder}: no photo shows a whole die. Retake them with the dice in view.")
    return _without_strays(profile.adding(*examples), examples, folder, warn)


def _holds_a_loose_die(empty: Frame, photos: list[Path]) -> bool:
    """A die that the other photos show in the same place is printed on the mat, or lies beside it."""
    pipped = [
        each.detection.candidate
        for each in likely_dice(possible_dice(empty, None), thresholds.SURE_DIE)
        if each.whole and each.detection.probabilities[:BLANK].max() > thresholds.PLAINLY_SEEN
    ]
    bare, others = Pyramid(empty), [Pyramid(_load(path)) for path in photos[-3:] if pipped]
    return any(not any(is_part_of(other, bare, die) for other in others) for die in pipped)


def _load(path: Path) -> Frame:
    frame = load_photo(path)
    scale = _LONGEST_SIDE / max(frame.shape[:2])
    size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
    return Pyramid(frame).shrunk(size) if scale < 1 else frame


def _visible(folder: Path) -> Iterator[Path]:
    try:
        yield from (path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "__", "@")))
    except OSError as error:
        raise CalibrationError(f"{folder}: {error.strerror}.") from error


def _photos(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() in PHOTO_SUFFIXES and not path.is_dir()]


def _layout(folder: Path) -> tuple[list[Path], list[tuple[Path, str, str]]]:
    empties, photos = [], []
    for kind in (path for path in _visible(folder) if path.is_dir()):
        if tidy_name(kind.name) == EMPTY:
            empties += _photos(kind)
            continue
        for stray in _photos(kind):
            raise CalibrationError(
                f"{stray}: not in a face's folder. Photos go in KIND/FACE/, such as blue/3/."
            )
        for face in (path for path in _visible(kind) if path.is_dir()):
            photos += [(path, tidy_name(kind.name), tidy_name(face.name)) for path in _photos(face)]
    if not photos:
        raise CalibrationError(f"{folder}: no photos of dice. They go in KIND/FACE/, such as blue/3/.")
    return empties, photos


def _dice_in(
    path: Path, kind: str, face: str, folder: Path, empty: Frame | None, warn: Callable[[str], object]
) -> list[_PhotographedDie]:
    frame, source = _load(path), path.relative_to(folder).as_posix()
    found = possible_dice(frame, empty)
    # Its folder says that the photo has a die, so the likeliest need not be likely.
    whole = likely_dice([each for each in found if each.whole], thresholds.POSSIBLE_DIE)
    cut = any(not each.whole and each.presence > 0.5 for each in found)
    if cut:
        warn(f"{path}: left out a die that the picture's edge cuts.")
    elif not whole and any(each.detection.score > thresholds.STRONG for each in found):
        warn(f"{path}: left out, since its die is too unclear to learn from.")
    elif not whole:
        raise CalibrationError(
            f"{path}: no die found. Retake the photo, or move it to {EMPTY}/ if it has none."
        )
    return [
        _PhotographedDie(
            make_example(frame, each.box, kind, face, source=source), _thumbnail(frame, each.box)
        )
        for each in whole
    ]


def _thumbnail(frame: Frame, box: Box) -> Frame:
    left, top, right, bottom = box
    return np.asarray(
        cv2.resize(frame[top:bottom, left:right], (24, 24), interpolation=cv2.INTER_AREA), np.uint8
    )


def _has_not_moved(one: _PhotographedDie, other: _PhotographedDie) -> bool:
    if same_place(*(np.divide(each.example.box, each.example.frame_size[0]) for each in (one, other))) < 0.7:
        return False
    return bool(
        cv2.matchTemplate(one.thumbnail, other.thumbnail[2:-2, 2:-2], cv2.TM_CCOEFF_NORMED).max()
        > thresholds.UNCHANGED
    )


def _without_bystanders(
    dice: list[_PhotographedDie], folder: Path, warn: Callable[[str], object]
) -> list[Example]:
    """A die that lies unmoved in the photos of several faces, beside the ones being taught, is a spare."""
    dice_in = Counter(each.example.source for each in dice)
    accompanied = [each for each in dice if dice_in[each.example.source] > 1]
    spares = [
        one.example
        for one in accompanied
        if len({other.example.face for other in accompanied if _has_not_moved(one, other)}) > 2
    ]
    if spares:
        photos = len({each.source for each in spares})
        warn(f"{folder / spares[0].source}: left out a die that lies in the same place in {photos} photos.")
    return [each.example for each in dice if each.example not in spares]


def _mistake(finding: ProfileFinding) -> str:
    seen = f"{finding.other_kind}/{finding.other_face}" if finding.other_face else "a symbol"
    return f"looks like {seen}, not {finding.kind}/{finding.face}"


def _faces_of(finding: ProfileFinding) -> set[tuple[str, str]]:
    return {(finding.kind, finding.face), (finding.other_kind, finding.other_face)}


def _without_strays(
    profile: Profile, added: list[Example], folder: Path, warn: Callable[[str], object]
) -> Profile:
    """Refuse a photo whose dice all belong elsewhere. One odd die among good ones is only left out.

    If the two faces are still confused without that die, the rest of its photo may be wrong too.
    """
    wrong = {each.example_id: each for each in review(profile) if each.problem is Problem.MISLABELLED}
    kept = profile.without(example.id for example in added if example.id in wrong)
    confused = [_faces_of(each) for each in review(kept) if each.problem is Problem.CONFUSED] if wrong else []
    complaints = []
    for source in dict.fromkeys(example.source for example in added):
        ids = [example.id for example in added if example.source == source]
        findings = [wrong[id_] for id_ in ids if id_ in wrong]
        if len(findings) == len(ids) or any(_faces_of(each) in confused for each in findings):
            complaints.append(f"{folder / source}: {_mistake(findings[0])}. Move or retake it.")
        elif findings:
            warn(f"{folder / source}: left out a die that {_mistake(findings[0])}.")
    if complaints:
        raise CalibrationError("\n".join(complaints))
    return kept
