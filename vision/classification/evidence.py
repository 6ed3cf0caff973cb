"""Sets a picture's observations beside what is known of the table, as features for the classifiers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from models import BLANK, NONE, SYMBOL
from vision import thresholds
from vision.classification.difference import TrayDifference
from vision.classification.features import CockedFeatures, ColourFeatures, KindFeatures, PresenceFeatures
from vision.classification.kind import KindModel
from vision.classification.observation import Observation
from vision.classification.perceptrons import log, softmax
from vision.classification.perspective import Perspective, usual_drops
from vision.detection.detector import area, overlap
from vision.detection.pose import Floats, encode_shape
from vision.dice import DieColour

_COLOURS = list(DieColour)


class Evidence:
    def __init__(
        self, observations: Sequence[Observation], kinds: Sequence[KindModel], perspective: Perspective | None
    ) -> None:
        self.observations, self._kinds, self._perspective = observations, kinds, perspective
        self._detections = [each.detection for each in observations]
        self._plastics = np.array([each.plastic for each in observations])
        self._scenes = np.array([each.scene for each in observations])
        self._places = np.array([each.place for each in observations])
        self._sizes = np.log([each.side for each in observations])
        self._classes = np.array([each.classes for each in self._detections])
        self._thorough = np.array([each.thorough for each in self._detections])
        clear = np.array([each.is_clear for each in self._detections])
        marked = self._sizes[clear & (self._classes[:, BLANK] < 0.5)]
        if len(marked):  # one huge false find would make every die look like a cube
            clear &= self._sizes < np.sort(marked)[(len(marked) - 1) // 2] + np.log(2)
        self._peers = clear & ~np.eye(len(observations), dtype=bool)
        """For each observation, the others that are clearly dice or cubes."""

    def colour_features(self) -> ColourFeatures:
        brightest = np.array([each.brightest for each in self.observations])
        return ColourFeatures(
            plastic=self._plastics,
            scene=self._scenes,
            brightest_part=np.column_stack([brightest, [each.whiteness for each in self.observations]]),
            brightest_part_of_any_die=np.maximum(brightest, (self._peers * brightest).max(1)),
            brightest_plastic=np.where(self._peers, self._plastics[:, 8], self._plastics[:, 8:]).max(1),
        )

    def kind_features(self, colour_scores: Floats) -> KindFeatures:
        """A row for each observation and kind."""
        colours, kinds = log(softmax(colour_scores)), self._kinds
        named = [kind.expected.colour if kind.expected else None for kind in kinds]
        counts = np.array([kind.colour_examples for kind in kinds])
        by_name = colours[:, [_COLOURS.index(colour) if colour else 0 for colour in named]] * np.array(
            [colour is not None for colour in named]
        )
        by_example = np.stack(
            [kind.taught.colour_features(self._plastics, self._scenes) for kind in kinds], 1
        )
        about_kinds = np.column_stack(
            [[colour is not None for colour in named], counts > 0, np.log1p(counts)]
        )
        about_dice = np.column_stack([self._plastics[:, 6:], [each.whiteness for each in self.observations]])
        errors, spreads = self._size_errors
        return KindFeatures(
            named_colour=by_name.ravel(),
            taught_colour=(by_example * (counts > 0)[:, None]).reshape(by_name.size, -1),
            can_show_it=log(self._classes @ np.array([kind.shows for kind in kinds]).T).ravel(),
            size=np.column_stack([errors.ravel(), spreads.ravel()]),
            kind=np.tile(about_kinds, (len(colours), 1)),
            die=np.repeat(about_dice, len(kinds), 0),
        )

    def presence_features(
        self, kind_scores: Floats, difference: TrayDifference | None, pipped_only: bool
    ) -> PresenceFeatures:
        boxes = np.array([each.box for each in self._detections])
        nothing = np.array([each.probabilities[NONE] for each in self._detections])
        marked = self._peers & (self._classes[:, BLANK] < 0.5)
        best, rows = kind_scores.argmax(1) if self._kinds else 0, np.arange(len(boxes))
        errors, spreads = self._size_errors
        return PresenceFeatures(
            detector=log([each.score for each in self._detections]),
            nothing=log(nothing) - log(1 - nothing),
            classes=log(
                np.column_stack([self._classes[:, :BLANK].max(1), self._classes[:, [BLANK, SYMBOL, -1]]])
            ),
            thorough=self._thorough,
            pixels=np.log([each.side for each in self._detections]).clip(max=4),
            face_in_its_box=np.log([each.side for each in self._detections] / np.sqrt(area(boxes))),
            overlap=self._overlaps,
            size_among_marked_dice=self._sizes - _mean(self._sizes, marked, self._sizes),
            size_against_the_largest=self._sizes
            - np.where(self._peers, self._sizes, self._sizes[:, None]).max(1),
            peers=np.column_stack([self._peers.sum(1), marked.sum(1)]).clip(max=3),
            size_for_its_kind=np.column_stack([errors[rows, best], spreads[rows, best]]),
            size_against_the_smallest_kind=np.where(spreads > 0, errors, -1).max(1) * spreads.any(1),
            kind=kind_scores.max(1) if self._kinds else 0,
            has_kinds=bool(self._kinds),
            pipped_only=pipped_only,
            lean=self._leans,
            change=difference.at(boxes) if difference else np.zeros((len(boxes), TrayDifference.FEATURES)),
            has_empty_tray=difference is not None,
        )

    def cocked_features(self) -> CockedFeatures:
        drops = np.array([each.drop for each in self._detections])
        cocked = np.array([each.cocked for each in self._detections])
        shears = encode_shape(np.array([each.pose[:, :2] for each in self._detections]))[:, 1:3]
        offsets, flat = drops - usual_drops(self._places), self._peers & (cocked < 0.5)
        return CockedFeatures(
            network_odds=log(cocked) - log(1 - cocked),
            lean=self._leans,
            has_perspective=self._perspective is not None,
            has_kinds=bool(self._kinds),  # and so a camera over a tray, not one at any angle
            drop=np.hypot(*drops.T),
            drop_against_peers=np.hypot(*(offsets - _mean(offsets, flat, 0 * offsets)).T),
            shear=np.hypot(*shears.T),
            shear_against_peers=np.hypot(*(shears - _mean(shears, flat, 0 * shears)).T),
            peers=flat.sum(1).clip(max=4),
            overlap=self._overlaps,
            blank=self._classes[:, BLANK],
            detector=[each.score for each in self._detections],
            thorough=self._thorough,
        )

    @cached_property
    def _overlaps(self) -> Floats:
        boxes = np.array([each.box for each in self._detections])
        return np.asarray((overlap(boxes[:, None], boxes) * self._peers).sum(1) / area(boxes))

    @cached_property
    def _leans(self) -> Floats:
        """Alone, and less what the other dice share, as they do when the camera has moved."""
        if self._perspective is None:
            return np.zeros((len(self._places), 2))
        leans = self._perspective.leans(self._places, np.array([each.drop for each in self._detections]))
        shared = _mean(leans, self._peers, np.zeros_like(leans))
        return np.asarray(np.log1p(np.linalg.norm([leans, leans - shared], axis=2).T))

    @cached_property
    def _size_errors(self) -> tuple[Floats, Floats]:
        """For each observation and kind: the log of its side over the taught one, and the standard error."""
        errors, spreads = np.zeros((2, len(self._places), max(len(self._kinds), 1)))
        if self._perspective:
            names = self._perspective.kinds
            taught = [index for index, kind in enumerate(self._kinds) if kind.name in names]
            columns = [names.index(self._kinds[index].name) for index in taught]
            found = self._perspective.size_errors(self._places, self._sizes)
            errors[:, taught], spreads[:, taught] = (each[:, columns] for each in found)
            errors[:, taught] -= self._zoom(errors[:, taught])
        return errors, spreads

    def _zoom(self, errors: Floats) -> float:
        """The log of how much the camera has been moved in, if several plain dice are all the wrong size."""
        marked = errors[self._peers.any(0) & (self._classes[:, BLANK] < 0.5)]
        least, most = np.log(thresholds.CAMERA_UNMOVED)
        if len(marked) > 1 and marked.size and (marked.max() < least or marked.min() > most):
            return float(marked.min(1).max())  # the largest is taken for one of the largest kind
        return 0


def _mean(values: Floats, among: Floats, otherwise: Floats) -> Floats:
    """For each row of the mask `among`, the mean of the values that it picks."""
    counts = among.sum(1).reshape(-1, *[1] * (values.ndim - 1))
    return np.where(counts > 0, among @ values / np.maximum(counts, 1), otherwise)
