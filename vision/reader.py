"""One picture in, its dice out."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import cv2
import numpy as np

from vision import thresholds
from vision.calibration.profile import Example, Profile, scene_colour
from vision.camera import Frame
from vision.classification.classifier import DiceClassifier, FaceOdds, JudgedDie
from vision.classification.difference import TrayDifference
from vision.classification.judges import shipped_judges, sigmoid
from vision.classification.kind import TaughtKind
from vision.classification.observation import examine, observe
from vision.classification.votes import same_symbol
from vision.detection.detector import Candidate
from vision.detection.faces import Detection
from vision.detection.pyramid import Pyramid
from vision.detection.search import (
    distinct,
    look_again,
    scales_for,
    search,
    search_every_scale,
    usual_width,
)
from vision.dice import UNKNOWN_FACE, Doubt, ExpectedKind, Reading


@lru_cache(maxsize=12)
def _taught_kind(examples: tuple[Example, ...]) -> TaughtKind:
    """Cached, since play changes one kind of a profile at a time."""
    return TaughtKind(shipped_judges().match, [examine(example) for example in examples])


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
        self._empty = None if profile.empty is None else Pyramid(profile.empty)
        self._classifier: tuple[tuple[ExpectedKind, ...], DiceClassifier]
        self._classifier = (), DiceClassifier(shipped_judges(), self._taught, ())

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
            self._classifier = tuple(kinds), DiceClassifier(shipped_judges(), self._taught, kinds)
        picture, bare = Pyramid(frame), self._empty if empty is None else Pyramid(empty)
        bare = bare if bare and picture.has_shape_of(bare) else None
        return _Inspection(self._classifier[1], picture, bare, self._search(picture, bare, kinds)).reading()

    def lookalikes(self, example: Example) -> list[str]:
        """The ids of the profile's examples of that kind which show the same symbol, whatever its name."""
        others = [examine(each) for each in self._profile.examples if each.kind == example.kind]
        (alike,) = same_symbol(shipped_judges().match, [examine(example)], others)
        return [
            other.example.id for other, p in zip(others, alike, strict=True) if p > thresholds.SAME_SYMBOL
        ]

    def _search(
        self, picture: Pyramid, empty: Pyramid | None, kinds: Sequence[ExpectedKind]
    ) -> list[Detection]:
        """At the taught dice's size. If they are not there at that size, the camera may have been moved."""
        if self._widths:
            widths = (
                np.array([min(self._widths.values()), max(self._widths.values())]) * picture.frame.shape[1]
            )
            if any(kind.name not in self._widths for kind in kinds):
                widths *= thresholds.UNSEEN_SIZES
            found = search(picture, scales_for(*widths), empty)
            narrowest, widest = widths * thresholds.CAMERA_UNMOVED
            if narrowest < (usual_width(found) or 0) < widest:
                return found
            if empty and not TrayDifference(picture, empty, widths[0]).unexplained([])[0]:
                return found
        return search_every_scale(picture, empty, tiny=not (self._widths or kinds))


class _Inspection:
    """Judges what a search found, looks again at whatever is doubtful, and judges once more."""

    def __init__(
        self, classifier: DiceClassifier, picture: Pyramid, empty: Pyramid | None, found: Sequence[Detection]
    ) -> None:
        self._classifier, self._picture = classifier, picture
        self._scene = scene_colour(picture.frame)
        self._faces: FaceOdds = {}
        self._observations = observe(picture, found, self._scene)
        width = usual_width(found)
        self._difference = TrayDifference(picture, empty, width) if empty and width else None

    def reading(self) -> Reading:
        verdicts = self._judge()
        unsure = [each.observation for each in verdicts if self._is_unsettled(each)]
        gaps = self._gaps(verdicts, thresholds.WORTH_A_SECOND_LOOK)
        if unsure or gaps:
            again = look_again(self._picture, [each.detection.candidate for each in unsure] + gaps)
            merged = [each for each in self._observations if each not in unsure]
            merged += observe(self._picture, again, self._scene)
            by_detection = {each.detection: each for each in merged}
            self._observations = [by_detection[each] for each in distinct(list(by_detection))]
            verdicts = self._judge()
            gaps = gaps and self._gaps(verdicts, thresholds.MISSED_TWICE)
        step = max(1, self._picture.frame.shape[1] // 120)
        doubts = {
            Doubt.MAYBE_MISSED_A_DIE: bool(gaps)
            or any(each.presence > thresholds.POSSIBLE_DIE and not each.is_die for each in verdicts),
            Doubt.DARK: self._picture.frame[::step, ::step].max() < thresholds.TOO_DARK,
        }
        dice = tuple(each.die for each in verdicts if each.is_die)
        return Reading(dice, tuple(doubt for doubt, applies in doubts.items() if applies))

    def _is_unsettled(self, verdict: JudgedDie) -> bool:
        """Ordinary dice come from any camera at any angle, so each is looked at twice."""
        die = verdict.die
        return (
            self._classifier.pipped_only
            or die.doubts != ((Doubt.FACE,) if die.face == UNKNOWN_FACE else ())
            or die.confidence < thresholds.SETTLED
            or verdict.cocked > thresholds.MAYBE_COCKED
        )

    def _judge(self) -> list[JudgedDie]:
        return self._classifier.judge(self._picture, self._observations, self._difference, self._faces)

    def _gaps(self, verdicts: Sequence[JudgedDie], least: float) -> list[Candidate]:
        """Places where the tray has changed as if by a die, but where no die or cube was found."""
        if self._difference is None:
            return []
        things = [each.observation.detection for each in verdicts if each.is_die]
        found = (each.detection for each in self._observations)
        things += [each for each in found if each.plausibility > thresholds.LIKELY_FIND]
        places, features = self._difference.unexplained(things)
        return list(compress(places, sigmoid(shipped_judges().missed(features)) > least)) if places else []
