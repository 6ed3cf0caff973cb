"""Reads the dice that a profile describes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.calibration.profile import Example, Origin, Profile, scene_colour
from vision.camera import Frame
from vision.classification.colour import ColourModel, body_colour, lighting
from vision.classification.kind import FaceClassifier
from vision.classification.perspective import Perspective
from vision.classification.specimen import ReferenceSample, examine
from vision.classification.symbols import cut_face
from vision.classification.thing import ScoredDetection
from vision.detection.faces import HIDDEN, Detection
from vision.detection.pose import Floats
from vision.detection.pyramid import Pyramid
from vision.detection.search import (
    PRESENT,
    SURELY_PRESENT,
    box_in,
    distinct,
    is_crowded,
    is_cut_off,
    is_part_of,
    look_again,
    scales_for,
    search,
)
from vision.dice import UNKNOWN_FACE, Die, Doubt, Guess, Reading

_SURE = 0.93
_STRANGE = 11
"""Surprise at a die's colour and size beyond which it may be of no taught kind."""
_OUT_OF_THE_RUNNING = 8
_WORTH_ASKING = 0.2
_CROWDED = 1.7
"""Neighbours hide a die's sides, which makes its lean this much less certain."""


class _Find(NamedTuple):
    die: Die
    presence: float


class TaughtDice:
    def __init__(self, profile: Profile) -> None:
        self.specimens = [examine(example) for example in profile.examples]
        self.names = list(profile.faces)
        self._empty = None if profile.empty is None else Pyramid(profile.empty)
        self._usual_scene = np.median([example.scene_colour for example in profile.examples], axis=0)
        self.perspective = Perspective(self.specimens, self.names)
        groups = [[each for each in self.specimens if each.example.kind == name] for name in self.names]
        self.kinds = [FaceClassifier(group) for group in groups]
        self._plastics = [self._plastic(group) for group in groups]
        widths = [np.median([_width(specimen) for specimen in group]) for group in groups]
        self._widths = np.array([min(widths), max(widths)])

    def _plastic(self, group: Sequence[ReferenceSample]) -> ColourModel:
        lights = np.array([lighting(each.example.scene_colour, self._usual_scene) for each in group])
        corrected = [index for index, each in enumerate(group) if each.example.origin is Origin.CORRECTION]
        return ColourModel(np.array([each.body for each in group]), lights, corrected[-3:])

    def surprise(self, bodies: Floats, scene: Sequence[float], places: Floats, sides: Floats) -> Floats:
        """For each die and kind, minus the log of the likelihood of its colour and size."""
        errors, spreads = self.perspective.size_errors(places, sides)
        light = lighting(scene, self._usual_scene)
        by_colour = np.column_stack([plastic.surprise(bodies, light) for plastic in self._plastics])
        return np.asarray(by_colour + 3 * np.log1p((errors / spreads) ** 2 / 5))

    def lookalikes(self, example: Example) -> list[str]:
        kind = self.kinds[self.names.index(example.kind)] if example.kind in self.names else None
        if kind is None or kind.symbols is None:
            return []
        match = kind.symbols.match(kind.symbols.strokes(cut_face(example.crop, examine(example).look.pose)))
        return [
            each.example.id for each, alike in zip(kind.drawn, match.likeness, strict=True) if alike > 0.92
        ]

    def read(self, frame: Frame) -> Reading:
        picture, scene = Pyramid(frame), scene_colour(frame)
        looks = search(picture, scales_for(*self._widths * frame.shape[1]))
        found = self._consider(picture, scene, looks, looks)
        sure = {look: each for look, each in found.items() if each.die.sure}
        again = look_again(picture, [look for look in found if look not in sure])
        found = sure | self._consider(picture, scene, again, [*sure, *again])
        finds = [found[look] for look in distinct(list(found))]
        missed = any(_WORTH_ASKING < each.presence <= PRESENT for each in finds)
        dice = tuple(each.die for each in finds if each.presence > PRESENT)
        return Reading(dice, (Doubt.MAYBE_MISSED_A_DIE,) if missed else ())

    def _consider(
        self, picture: Pyramid, scene: Sequence[float], looks: Sequence[Detection], among: Sequence[Detection]
    ) -> dict[Detection, _Find]:
        """What each look shows, leaving out game cubes and whatever belongs to the tray."""
        if not looks:
            return {}
        width = picture.frame.shape[1]
        places = np.array([look.pose[:, 2] for look in looks]) / width
        sides = np.array([look.side for look in looks]) / width
        bodies = np.array([body_colour(picture, look.pose) for look in looks])
        leans = self.perspective.leans(places, np.array([look.drop for look in looks]))
        things = map(
            ScoredDetection,
            looks,
            self.surprise(bodies, scene, places, sides).tolist(),
            self.perspective.size_errors(places, sides)[0].max(1),
            leans / np.where([is_crowded(look, among) for look in looks], _CROWDED, 1),
        )
        return {
            thing.look: self._identify(picture.frame, thing)
            for thing in things
            if not thing.is_plainly_a_cube
            and not (self._empty and is_part_of(self._empty, picture, thing.look))
        }

    def _identify(self, frame: Frame, thing: ScoredDetection) -> _Find:
        look, surprise = thing.look, thing.surprise
        least = min(surprise)
        running = [index for index, each in enumerate(surprise) if each < least + _OUT_OF_THE_RUNNING]
        verdicts = {index: self.kinds[index].judge(frame, look) for index in running}
        # A face that only one kind has speaks for that kind, though any kind may have one not yet taught.
        odds = {
            i: math.exp(1.25 * (least - surprise[i])) * (sum(v.chances.values()) + 0.004)
            for i, v in verdicts.items()
        }
        kind_chances = {index: value / sum(odds.values()) for index, value in odds.items()}
        guesses = [
            Guess(self.names[index], face, kind_chances[index] * chance)
            for index, verdict in verdicts.items()
            for face, chance in verdict.chances.items()
        ]
        guesses.sort(key=lambda guess: -guess.confidence)
        if guesses[0].confidence < 0.02:
            guesses.insert(0, Guess(self.names[surprise.index(least)], UNKNOWN_FACE, 0))
        best, kind = guesses[0], self.names.index(guesses[0].kind)
        presence = thing.presence(marked=self.kinds[kind].is_marked(best.face))
        doubts = {
            Doubt.FACE: verdicts[kind].chances.get(best.face, 0) < _SURE or verdicts[kind].flawed,
            Doubt.KIND: kind_chances[kind] < _SURE or surprise[kind] > _STRANGE,
            Doubt.COCKED: thing.is_cocked,
            Doubt.HIDDEN: look.chances[HIDDEN] > 0.3 or is_cut_off(frame, look),
            Doubt.GLARE: verdicts[kind].dazzled,
            Doubt.MAYBE_NOT_A_DIE: presence < SURELY_PRESENT,
        }
        held = tuple(doubt for doubt, applies in doubts.items() if applies)
        die = Die(best.kind, best.face, box_in(frame, look), best.confidence, held, tuple(guesses[1:4]))
        return _Find(die, presence)


def _width(specimen: ReferenceSample) -> float:
    return float(np.mean(specimen.look.box[2:] - specimen.look.box[:2])) / specimen.example.frame_size[0]
