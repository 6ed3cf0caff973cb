"""Finds what is weak or wrong in a profile. Findings are codes and figures, for each caller to word."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from vision.calibration.profile import Profile
from vision.classification.kind import GOOD_LIKENESS, PLAINLY_BLANK, WORST_FLAW, FaceClassifier
from vision.classification.specimen import ReferenceSample
from vision.classification.symbols import cut_face
from vision.classification.taught import TaughtDice
from vision.detection.faces import BLANK, CLASSES, SYMBOL

_SMALLEST_FACE = 30
_CERTAIN = 0.95


class Problem(StrEnum):
    MISLABELLED = "mislabelled"
    """The example looks like the other kind and face, or like some symbol if that face is empty."""
    CONFUSED = "confused"
    KINDS_ALIKE = "kinds-alike"
    FEW_EXAMPLES = "few-examples"
    UNCLEAR = "unclear"
    SMALL = "small"
    NO_EMPTY_TRAY = "no-empty-tray"


@dataclass(frozen=True)
class ProfileFinding:
    problem: Problem
    kind: str = ""
    face: str = ""
    other_kind: str = ""
    other_face: str = ""
    example_id: str = ""
    figure: float = 0
    """A count, a width in pixels or a likeness from 0 to 1, as the problem suggests."""


def review(profile: Profile) -> list[ProfileFinding]:
    """The gravest first."""
    findings = [] if profile.empty is not None else [ProfileFinding(Problem.NO_EMPTY_TRAY)]
    if profile.examples:
        taught = TaughtDice(profile)
        for specimen in taught.specimens:
            findings += [*_check_colour(taught, specimen), *_check_plain_face(specimen)]
        for kind in taught.kinds:
            findings += _check_symbols(kind)
    wrong = {finding.example_id for finding in findings if finding.problem is Problem.MISLABELLED}
    distinct: dict[object, ProfileFinding] = {}
    for finding in sorted(findings, key=lambda finding: list(Problem).index(finding.problem)):
        pair = frozenset([(finding.kind, finding.face), (finding.other_kind, finding.other_face)])
        distinct.setdefault(
            finding.example_id if finding.example_id in wrong else (finding.problem, pair), finding
        )
    return list(distinct.values())


def _about(
    specimen: ReferenceSample, problem: Problem, other: tuple[str, str] = ("", ""), figure: float = 0
) -> ProfileFinding:
    example = specimen.example
    return ProfileFinding(problem, example.kind, example.face, *other, example.id, figure)


def _check_colour(taught: TaughtDice, specimen: ReferenceSample) -> Iterator[ProfileFinding]:
    example = specimen.example
    body, place, side = (np.array([each]) for each in (specimen.body, specimen.place, specimen.side))
    (surprise,) = taught.surprise(body, example.scene_colour, place, side)
    own = float(surprise[taught.names.index(example.kind)])
    for name, other in zip(taught.names, surprise.tolist(), strict=True):
        if name == example.kind:
            continue
        if other < 2.5 and own > other + 6:
            yield _about(specimen, Problem.MISLABELLED, (name, example.face))
        elif other < own + 2 and any(
            (s.example.kind, s.example.face) == (name, example.face) for s in taught.specimens
        ):
            yield ProfileFinding(Problem.KINDS_ALIKE, example.kind, other_kind=name)


def _check_plain_face(specimen: ReferenceSample) -> Iterator[ProfileFinding]:
    kind, face, chances = specimen.example.kind, specimen.example.face, specimen.look.chances
    seen = int(chances.argmax())
    certain = chances[seen] > (PLAINLY_BLANK if seen == BLANK else _CERTAIN) and CLASSES[seen] != face
    # A logo in place of the 1 can pass for anything but several pips.
    if certain and face in CLASSES[: BLANK + 1] and seen <= BLANK:
        yield _about(specimen, Problem.MISLABELLED, (kind, CLASSES[seen]))
    elif certain and face == CLASSES[BLANK] and seen == SYMBOL:
        yield _about(specimen, Problem.MISLABELLED, (kind, ""))
    elif chances[SYMBOL + 1 :].sum() > 0.4 or (face == CLASSES[BLANK] and chances[BLANK] < 0.6):
        yield _about(specimen, Problem.UNCLEAR)


def _check_symbols(kind: FaceClassifier) -> Iterator[ProfileFinding]:
    if kind.symbols is None:
        return
    examples = [specimen.example for specimen in kind.drawn]
    faces = np.array([example.face for example in examples])
    counts = Counter(faces.tolist())
    side = float(np.median([specimen.look.side for specimen in kind.drawn]))
    if side < _SMALLEST_FACE:
        yield ProfileFinding(Problem.SMALL, examples[0].kind, figure=round(side))
    for index, specimen in enumerate(kind.drawn):
        example = specimen.example
        if counts[example.face] < 2:
            yield ProfileFinding(
                Problem.FEW_EXAMPLES, example.kind, example.face, figure=counts[example.face]
            )
        if specimen.look.chances[BLANK] > PLAINLY_BLANK:
            yield _about(specimen, Problem.MISLABELLED, (example.kind, CLASSES[BLANK]))
        # Dice of one photo would vouch for each other, even in the wrong folder.
        same_photo = [
            other
            for other, each in enumerate(examples)
            if other == index
            or (example.source and (each.source, each.face) == (example.source, example.face))
        ]
        strokes = kind.symbols.strokes(cut_face(example.crop, specimen.look.pose))
        match = kind.symbols.match(strokes, ignoring=same_photo)
        own = float(np.where(faces == example.face, match.likeness, 0).max())
        others = np.where(faces == example.face, 0, match.likeness)
        rival, likeness = (example.kind, str(faces[others.argmax()])), float(others.max())
        has_peers = counts[example.face] > len(same_photo)
        is_the_rival = likeness > 0.94 and match.flaw < WORST_FLAW / 2
        if has_peers and is_the_rival and 1.01 - own > 2.5 * (1.01 - likeness):
            yield _about(specimen, Problem.MISLABELLED, rival, likeness)
        elif likeness > GOOD_LIKENESS and 1.02 - likeness < 1.4 * (1.02 - (own if has_peers else 0.98)):
            yield ProfileFinding(Problem.CONFUSED, example.kind, example.face, *rival, figure=likeness)
        elif has_peers and own < GOOD_LIKENESS:
            yield _about(specimen, Problem.UNCLEAR, figure=own)
