"""Finds what is weak or wrong in a profile. Findings are codes and figures, for each caller to word."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from models import BLANK, CLASSES, SYMBOL
from vision import thresholds
from vision.calibration.profile import Profile
from vision.classification.classifier import DiceClassifier, kind_scores
from vision.classification.kind import TaughtKind
from vision.classification.observation import ReferenceSample, examine
from vision.classification.perceptrons import shipped_classifiers, softmax
from vision.classification.symbols import same_symbol
from vision.classification.votes import plainly_shown
from vision.dice import BLANK_FACE

_FOLDS, _ENOUGH_TO_KNOW_A_COLOUR = 4, 5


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
    """The gravest first, and only the gravest about each example."""
    findings = [] if profile.empty is not None else [ProfileFinding(Problem.NO_EMPTY_TRAY)]
    if profile.examples:
        samples = [examine(example) for example in profile.examples]
        findings += _check_colours(samples)
        for kind in profile.faces:
            findings += _check_faces([sample for sample in samples if sample.example.kind == kind])
    distinct: dict[object, ProfileFinding] = {}
    for finding in sorted(findings, key=lambda finding: list(Problem).index(finding.problem)):
        pair = frozenset([(finding.kind, finding.face), (finding.other_kind, finding.other_face)])
        distinct.setdefault(finding.example_id or (finding.problem, pair), finding)
    return list(distinct.values())


def _about(
    sample: ReferenceSample, problem: Problem, other: tuple[str, str] = ("", ""), figure: float = 0
) -> ProfileFinding:
    example = sample.example
    return ProfileFinding(problem, example.kind, example.face, *other, example.id, figure)


def _check_colours(samples: Sequence[ReferenceSample]) -> Iterator[ProfileFinding]:
    """Each example is classified by a reader that was not taught it, nor the rest of its photo's face."""
    classifiers = shipped_classifiers()
    photos = [
        (each.example.source or each.example.id, each.example.kind, each.example.face) for each in samples
    ]
    folds = [list(dict.fromkeys(photos)).index(photo) % _FOLDS for photo in photos]
    faces = {(each.example.kind, each.example.face) for each in samples}
    for fold in sorted(set(folds)):
        tested = [each for each, own in zip(samples, folds, strict=True) if own == fold]
        rest = [each for each in samples if each not in tested]
        kinds = dict.fromkeys(each.example.kind for each in rest)
        taught = {
            kind: TaughtKind(classifiers.match, [s for s in rest if s.example.kind == kind]) for kind in kinds
        }
        classifier = DiceClassifier(classifiers, taught, ())
        names = [kind.name for kind in classifier.kinds]
        for sample in tested if not classifier.pipped_only else ():
            kind, face = sample.example.kind, sample.example.face
            (scores,) = kind_scores(classifiers, classifier.evidence([sample.observation]))
            odds = dict(zip(names, softmax(np.append(scores, 0)).tolist(), strict=False))
            best = max(odds, key=odds.__getitem__)
            rivals = [
                name
                for name in names
                if name != kind and odds[name] > thresholds.ALIKE_KIND and (name, face) in faces
            ]
            glaring = sample.observation.whiteness > thresholds.WHITENED
            well_known = kind in odds and len(taught[kind].samples) >= _ENOUGH_TO_KNOW_A_COLOUR
            if (
                well_known
                and odds[kind] < thresholds.PLAUSIBLE
                and odds[best] > thresholds.OTHER_KIND
                and not glaring
            ):
                yield _about(sample, Problem.MISLABELLED, (best, face))
            elif rivals and not glaring:
                yield ProfileFinding(Problem.KINDS_ALIKE, kind, other_kind=rivals[0])
            elif well_known and odds[kind] < thresholds.ALIKE_KIND:
                yield _about(sample, Problem.UNCLEAR)


def _check_faces(samples: Sequence[ReferenceSample]) -> Iterator[ProfileFinding]:
    """Of one kind."""
    symbols = [each for each in samples if each.observation.detection.classes[SYMBOL] > 0.5]
    side = float(np.median([each.observation.detection.side for each in symbols] or [np.inf]))
    if side < thresholds.SMALLEST_FACE:
        yield ProfileFinding(Problem.SMALL, samples[0].example.kind, figure=round(side))
    usual_lightness = np.median([each.observation.lightness for each in samples])
    counts = Counter(each.example.face for each in samples)
    marked = [each for each in samples if BLANK_FACE not in (each.example.face, plainly_shown(each))]
    compared = [each for each in marked if plainly_shown(each) != each.example.face]
    pictures, others = ([each.observation for each in group] for group in (compared, marked))
    alike = dict(
        zip(compared, same_symbol(shipped_classifiers().match, pictures, others).tolist(), strict=True)
    )
    for sample in samples:
        kind, face = sample.example.kind, sample.example.face
        if sample in symbols and counts[face] < 2:
            yield ProfileFinding(Problem.FEW_EXAMPLES, kind, face, figure=counts[face])
        whitened = sample.observation.whiteness > thresholds.WHITENED
        if whitened and sample.observation.lightness > usual_lightness + thresholds.GLARING:
            yield _about(sample, Problem.UNCLEAR)
        yield from _check_face(sample, dict(zip(marked, alike.get(sample, ()), strict=False)), counts)


def _check_face(
    sample: ReferenceSample, alike: Mapping[ReferenceSample, float], faces: Collection[str]
) -> Iterator[ProfileFinding]:
    """`alike` is how surely each other example of its kind shows the same thing."""
    example, shown = sample.example, plainly_shown(sample)
    best: dict[str, float] = {}
    for other, probability in alike.items():
        # Dice of one photo would vouch for each other, even in the wrong folder.
        same_photo = example.source and (other.example.source, other.example.face) == (
            example.source,
            example.face,
        )
        if other is not sample and not same_photo:
            best[other.example.face] = max(probability, best.get(other.example.face, 0))
    own = best.pop(example.face, None)
    rival = max(best, key=best.__getitem__, default="")
    likeness, probabilities = best.get(rival, 0), sample.observation.detection.probabilities
    # A logo can pass for a pip, and a round emblem for the 1. Their pictures tell them from real pips.
    other_pips = shown in CLASSES[:BLANK] and example.face in CLASSES[: BLANK + 1] and shown != example.face
    if other_pips and best.get(shown or "", 1) > thresholds.SURE_MATCH:
        yield _about(sample, Problem.MISLABELLED, (example.kind, shown or ""))
    elif shown == BLANK_FACE != example.face and (BLANK_FACE in faces or example.face in CLASSES):
        yield _about(sample, Problem.MISLABELLED, (example.kind, BLANK_FACE))
    elif shown == CLASSES[SYMBOL] and example.face == BLANK_FACE:
        yield _about(sample, Problem.MISLABELLED, (example.kind, ""))
    elif likeness > thresholds.SURE_MATCH and own is not None and own < thresholds.SAME_SYMBOL:
        yield _about(sample, Problem.MISLABELLED, (example.kind, rival), likeness)
    elif likeness > thresholds.SAME_SYMBOL and likeness > (own or 0) - 0.1:
        yield ProfileFinding(
            Problem.CONFUSED, example.kind, example.face, example.kind, rival, figure=likeness
        )
    elif (
        probabilities[SYMBOL + 1 :].sum() > thresholds.HIDDEN
        or (example.face == BLANK_FACE and probabilities[BLANK] < 0.5)
        or (own is not None and own < thresholds.OTHER_SYMBOL)
    ):
        yield _about(sample, Problem.UNCLEAR)
