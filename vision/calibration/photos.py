"""Learns a table's dice from photos."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from vision.calibration.profile import Example, Profile, make_example, tidy_name
from vision.calibration.review import Problem, ProfileFinding, review
from vision.camera import Frame
from vision.detection.faces import BLANK, Detection
from vision.detection.pyramid import Pyramid
from vision.detection.search import PRESENT, box_in, is_cut_off, is_part_of, search_every_scale
from vision.dice import Box
from vision.images import PHOTO_SUFFIXES, load_photo

EMPTY = "empty"
_SHORTEST_SIDE, _LONGEST_SIDE = 64, 2048


class CalibrationError(ValueError):
    """Its message names the file and the cause."""


def find_dice(frame: Frame, empty: Frame | None = None) -> list[Box]:
    """Every whole die, whatever it shows, left to right."""
    return [box_in(frame, look) for look in _whole_dice(frame, empty)]


def _whole_dice(frame: Frame, empty: Frame | None) -> list[Detection]:
    picture = Pyramid(frame)
    looks = [look for look in search_every_scale(picture) if not is_cut_off(frame, look)]
    if empty is not None:
        bare = Pyramid(empty)
        looks = [look for look in looks if not is_part_of(bare, picture, look)]
    if not looks:
        return []
    clearest = max(looks, key=lambda look: look.presence * look.score)
    looks = [look for look in looks if look is clearest or look.presence > 0.8]
    usual = max(look.side for look in looks if look.score > 0.8 * clearest.score)
    looks = [look for look in looks if 0.5 < look.side / usual < 1.8]
    is_cube = [look.side < 0.62 * usual and look.chances[BLANK] > 0.5 for look in looks]
    return [look for look, cube in zip(looks, is_cube, strict=True) if not cube and look.presence > PRESENT]


def calibrate_folder(
    folder: Path, base: Profile | None = None, warn: Callable[[str], object] = lambda _: None
) -> Profile:
    """Add `empty/*.jpg` and `KIND/FACE/*.jpg` to `base`."""
    profile = base or Profile()
    empties, photos = _layout(folder)
    for path in empties:
        frame = _load(path)
        if min(frame.shape[:2]) < _SHORTEST_SIDE:
            raise CalibrationError(f"{path}: too small to be a photo of the empty tray. Move it elsewhere.")
        if _holds_a_loose_die(frame, [photo for photo, _, _ in photos]):
            raise CalibrationError(f"{path}: the empty tray has a die in it. Move or retake the photo.")
        profile = replace(profile, empty=frame)
    examples = [example for photo in photos for example in _examples_in(*photo, folder, profile.empty)]
    return _without_strays(profile.adding(*examples), examples, folder, warn)


def _holds_a_loose_die(empty: Frame, photos: list[Path]) -> bool:
    """A die that the other photos show in the same place is printed on the mat."""
    looks = [
        look
        for look in _whole_dice(empty, None)
        if look.presence > 0.99 and look.chances[:BLANK].sum() > 0.95
    ]
    bare, others = Pyramid(empty), [Pyramid(_load(path)) for path in photos[-3:] if looks]
    return any(not any(is_part_of(other, bare, look) for other in others) for look in looks)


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


def _examples_in(path: Path, kind: str, face: str, folder: Path, empty: Frame | None) -> list[Example]:
    frame = _load(path)
    boxes = find_dice(frame, empty)
    if not boxes:
        raise CalibrationError(
            f"{path}: no die found. Retake the photo, or move it to {EMPTY}/ if it has none."
        )
    return [make_example(frame, box, kind, face, source=path.relative_to(folder).as_posix()) for box in boxes]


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
