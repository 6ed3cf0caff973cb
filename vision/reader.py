"""One picture in, its dice out."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress

import cv2
import numpy as np

from models import BLANK, HIDDEN, NONE
from vision import thresholds
from vision.calibration.profile import Profile, scene_colour
from vision.camera import Frame
from vision.classification.classifier import ClassifiedDie, DiceClassifier, FaceOdds
from vision.classification.difference import TrayDifference
from vision.classification.example import Example
from vision.classification.kind import TaughtKind
from vision.classification.observation import Observation, add_embeddings, examine, observe
from vision.classification.perceptrons import shipped_classifiers, sigmoid
from vision.classification.symbols import symbol_groups
from vision.detection.detector import Candidate, area, overlap
from vision.detection.embedding import QUARTERS
from vision.detection.faces import Detection
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid
from vision.detection.search import (
    box_in,
    distinct,
    look_again,
    scales_for,
    search,
    search_every_scale,
    usual_width,
)
from vision.dice import UNKNOWN_FACE, Doubt, ExpectedKind, Reading

_WIDTHS_NEEDED, _WIDTHS_REMEMBERED = 6, 30


@lru_cache(maxsize=12)
def _taught_kind(examples: tuple[Example, ...]) -> TaughtKind:
    """Cached, since play changes one kind of a profile at a time."""
    return TaughtKind(shipped_classifiers().match, [examine(example) for example in examples])


class Reader:
    def __init__(self, profile: Profile | None = None) -> None:
        self._profile = profile = profile or Profile()
        self._taught = {
            kind: _taught_kind(tuple(example for example in profile.examples if example.kind == kind))
            for kind in profile.faces
        }
        self._widths = {
            name: float(np.median([sample.example.width for sample in kind.samples]))
            for name, kind in self._taught.items()
            if kind.samples
        }
        self._seen_widths: deque[float] = deque(maxlen=_WIDTHS_REMEMBERED)
        """Of a game's latest dice, which spare an untaught reader the search at every scale."""
        self._empty = None if profile.empty is None else Pyramid(profile.empty)
        self._classifier: tuple[tuple[ExpectedKind, ...], DiceClassifier]
        self._classifier = (), DiceClassifier(shipped_classifiers(), self._taught, ())

    def read(
        self,
        frame: Frame,
        kinds: Sequence[ExpectedKind] = (),
        *,
        empty: Frame | None = None,
        stills: Sequence[Frame] = (),
    ) -> Reading:
        """With no `kinds` it reads those of the profile, or failing that ordinary pipped dice.

        `empty` is a newer picture of the bare tray than the profile's, of any size. `stills` are other
        frames of the dice as they now lie, which average the sensor's noise away.
        """
        for count, still in enumerate(stills, 2):
            frame = np.asarray(cv2.addWeighted(frame, 1 - 1 / count, still, 1 / count, 0), np.uint8)
        if self._classifier[0] != tuple(kinds):
            self._classifier = tuple(kinds), DiceClassifier(shipped_classifiers(), self._taught, kinds)
        picture, bare = Pyramid(frame), self._empty if empty is None else Pyramid(empty)
        bare = bare if bare and picture.has_shape_of(bare) else None
        reading = _Inspection(
            self._classifier[1], picture, bare, self._search(picture, bare, kinds)
        ).reading()
        sure = [die.box for die in reading.dice if kinds and Doubt.MAYBE_NOT_A_DIE not in die.doubts]
        self._seen_widths.extend(
            (right - left + bottom - top) / 2 / frame.shape[1] for left, top, right, bottom in sure
        )
        return reading

    def _search(
        self, picture: Pyramid, empty: Pyramid | None, kinds: Sequence[ExpectedKind]
    ) -> list[Detection]:
        """At the dice's known size. If they are not there at that size, the camera may have been moved."""
        known = list(self._widths.values())
        if not known and kinds and len(self._seen_widths) >= _WIDTHS_NEEDED:
            known = sorted(self._seen_widths)[1:-1]
        if known:
            if any(kind.name not in self._widths for kind in kinds):
                known += [max(known) * thresholds.UNSEEN_SIZES[0], min(known) * thresholds.UNSEEN_SIZES[1]]
            widths = np.array([min(known), max(known)]) * picture.frame.shape[1]
            found = search(picture, scales_for(*widths), empty)
            narrowest, widest = widths * thresholds.CAMERA_UNMOVED
            if narrowest < (usual_width(found) or 0) < widest:
                return found
            if empty and not TrayDifference(picture, empty, widths[0]).unexplained([])[0]:
                return found
        return search_every_scale(picture, empty, tiny=not (known or kinds))


class _Inspection:
    """Classifies what a search found, looks again at whatever is doubtful, and classifies once more."""

    def __init__(
        self, classifier: DiceClassifier, picture: Pyramid, empty: Pyramid | None, found: Sequence[Detection]
    ) -> None:
        self._classifier, self._picture = classifier, picture
        self._scene = scene_colour(picture.frame)
        self._faces: FaceOdds = {}
        self._has_empty_tray = empty is not None
        self._observations = observe(picture, found, self._scene)
        width = usual_width(found)
        self._difference = TrayDifference(picture, empty, width) if empty and width else None

    def reading(self) -> Reading:
        verdicts = self._classify()
        first_look = self._observations
        unsure = [each.observation for each in verdicts if self._is_unsettled(each)]
        gaps = self._gaps(verdicts, thresholds.WORTH_A_SECOND_LOOK)
        if unsure or gaps:
            again = look_again(self._picture, [each.detection.candidate for each in unsure] + gaps)
            merged = [each for each in self._observations if each not in unsure]
            merged += observe(self._picture, again, self._scene)
            by_detection = {each.detection: each for each in merged}
            self._observations = [by_detection[each] for each in distinct(list(by_detection))]
            verdicts = self._classify()
            gaps = gaps and self._gaps(verdicts, thresholds.MISSED_TWICE)
        passed_over = {*first_look, *self._observations} - {
            each.observation for each in verdicts if each.is_die
        }
        boxes = np.reshape([each.observation.detection.box for each in verdicts if each.is_die], (-1, 4))
        step = max(1, self._picture.frame.shape[1] // 120)
        doubts = {
            Doubt.MAYBE_MISSED_A_DIE: bool(gaps)
            or any(self._may_be_obscured(each.detection, boxes) for each in passed_over)
            or any(each.presence > thresholds.POSSIBLE_DIE and not each.is_die for each in verdicts),
            Doubt.DARK: self._picture.frame[::step, ::step].max() < thresholds.TOO_DARK,
        }
        symbols = self._new_symbols(verdicts)
        dice = tuple(
            replace(each.die, symbol=symbols[each.observation]) if each.observation in symbols else each.die
            for each in verdicts
            if each.is_die
        )
        return Reading(dice, tuple(doubt for doubt, applies in doubts.items() if applies))

    def _may_be_obscured(self, found: Detection, dice: Floats) -> bool:
        """A die under a finger, or at the picture's edge, looks too odd for the classifier to accept."""
        chances = found.probabilities
        is_new_and_marked = self._has_empty_tray and chances[NONE] + chances[BLANK] < 0.5
        if found.score < thresholds.PROMISING or not (chances[HIDDEN] > 0.5 or is_new_and_marked):
            return False
        if (overlap(found.box, dice) >= area(found.box) / 2).any():
            return False
        in_view = area(np.array(box_in(self._picture.frame, found), float)) / area(found.box)
        return bool(in_view > thresholds.MOSTLY_IN_VIEW)

    def _new_symbols(self, verdicts: Sequence[ClassifiedDie]) -> dict[Observation, int]:
        """Numbers the unlearnt symbols that several dice of a kind show, so that one answer names all."""
        unknown: dict[str, list[Observation]] = {}
        for each in verdicts if not self._classifier.pipped_only else ():
            if each.is_die and (each.die.face, each.die.doubts) == (UNKNOWN_FACE, (Doubt.FACE,)):
                unknown.setdefault(each.die.kind, []).append(each.observation)
        groups = []
        for dice in (each for each in unknown.values() if len(each) > 1):
            add_embeddings(self._picture, dice, QUARTERS)
            groups += symbol_groups(shipped_classifiers().match, dice)
        return {die: number for number, group in enumerate(groups) for die in group}

    def _is_unsettled(self, verdict: ClassifiedDie) -> bool:
        die, classes = verdict.die, verdict.observation.detection.classes
        if self._classifier.pipped_only and classes[:BLANK].sum() < thresholds.NO_PIPS:
            return bool(classes[BLANK] < 0.5 and verdict.presence < thresholds.SURE_DIE)
        return (
            die.doubts != ((Doubt.FACE,) if die.face == UNKNOWN_FACE else ())
            or die.confidence < thresholds.SETTLED
            or verdict.cocked > thresholds.MAYBE_COCKED
        )

    def _classify(self) -> list[ClassifiedDie]:
        return self._classifier.classify(self._picture, self._observations, self._difference, self._faces)

    def _gaps(self, verdicts: Sequence[ClassifiedDie], least: float) -> list[Candidate]:
        """Places where the tray has changed as if by a die, but where no die or cube was found."""
        if self._difference is None:
            return []
        things = [each.observation.detection for each in verdicts if each.is_die]
        found = (each.detection for each in self._observations)
        things += [each for each in found if each.plausibility > thresholds.LIKELY_FIND]
        places, features = self._difference.unexplained(things)
        return (
            list(compress(places, sigmoid(shipped_classifiers().missed(features)) > least))
            if features
            else []
        )
