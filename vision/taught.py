"""Reads the dice that a profile describes."""

from collections.abc import Sequence

import numpy as np

from vision.camera import Frame
from vision.colour import Plastic, body_colour, lighting
from vision.dice import UNKNOWN_FACE, Die, Doubt, Guess, Reading
from vision.faces import BLANK, HIDDEN, Look
from vision.kind import Kind
from vision.perspective import Perspective
from vision.pose import Floats
from vision.profile import Origin, Profile, scene_colour
from vision.search import (
    PRESENT,
    SURELY_PRESENT,
    box_in,
    is_cut_off,
    is_part_of,
    look_again,
    scales_for,
    search,
)
from vision.specimen import Specimen, examine

_SURE = 0.93
_STRANGE = 11
"""Surprise at a die's colour and size beyond which it may be of no taught kind."""
_OUT_OF_THE_RUNNING = 8
_WORTH_ASKING = 0.2
_COCKED = 5.2
_CUBE = np.log(0.8)
"""A blank thing this much smaller than every kind is a game piece."""
_WASHED_OUT = 0.86


class TaughtDice:
    def __init__(self, profile: Profile) -> None:
        self.specimens = [examine(example) for example in profile.examples]
        self.names = list(profile.faces)
        self._empty = profile.empty
        self._usual_scene = np.median([example.scene_colour for example in profile.examples], axis=0)
        self.perspective = Perspective(self.specimens, self.names)
        groups = [[each for each in self.specimens if each.example.kind == name] for name in self.names]
        self.kinds = [Kind(group) for group in groups]
        self._plastics = [self._plastic(group) for group in groups]
        widths = [np.median([_width(specimen) for specimen in group]) for group in groups]
        self._widths = np.array([min(widths), max(widths)])

    def _plastic(self, group: Sequence[Specimen]) -> Plastic:
        lights = np.array([lighting(each.example.scene_colour, self._usual_scene) for each in group])
        corrected = [index for index, each in enumerate(group) if each.example.origin is Origin.CORRECTION]
        return Plastic(np.array([each.body for each in group]), lights, corrected[-3:])

    def surprise(self, body: Floats, scene: Sequence[float], place: Floats, side: float) -> Floats:
        """For each kind, minus the log of the likelihood of this colour and size."""
        errors, spreads = self.perspective.size_errors(place, side)
        light = lighting(scene, self._usual_scene)
        by_colour = [plastic.surprise(body, light) for plastic in self._plastics]
        return np.asarray(by_colour + 3 * np.log1p((errors / spreads) ** 2 / 5))

    def read(self, frame: Frame) -> Reading:
        scene, dice, doubts = scene_colour(frame), [], set()
        for look in search(frame, scales_for(*self._widths * frame.shape[1])):
            die = self._consider(frame, look, scene)
            if die and not die.sure:
                look = look_again(frame, look)
                die = self._consider(frame, look, scene)
            if die and look.presence > PRESENT:
                dice.append(die)
            elif die and look.presence > _WORTH_ASKING:
                doubts.add(Doubt.MAYBE_MISSED_A_DIE)
        return Reading(tuple(dice), tuple(doubts))

    def _consider(self, frame: Frame, look: Look, scene: Sequence[float]) -> Die | None:
        if self._is_scenery(frame, look):
            return None
        body = body_colour(frame, look.pose)
        surprise = self.surprise(body, scene, *_place_and_side(frame, look))
        if surprise.min() > _STRANGE and look.presence < SURELY_PRESENT:
            return None
        return self._identify(frame, look, body, surprise)

    def _is_scenery(self, frame: Frame, look: Look) -> bool:
        errors, _ = self.perspective.size_errors(*_place_and_side(frame, look))
        if errors.max() < _CUBE and look.chances[:BLANK].sum() < 0.5:
            return True
        return self._empty is not None and is_part_of(self._empty, frame, look)

    def _identify(self, frame: Frame, look: Look, body: Floats, surprise: Floats) -> Die:
        running = np.flatnonzero(surprise < surprise.min() + _OUT_OF_THE_RUNNING).tolist()
        verdicts = {index: self.kinds[index].judge(frame, look) for index in running}
        # A face that only one kind has speaks for that kind, though any kind may have one not yet taught.
        odds = {
            i: np.exp(surprise.min() - surprise[i]) * (sum(v.chances.values()) + 0.004)
            for i, v in verdicts.items()
        }
        kind_chances = {index: float(value / sum(odds.values())) for index, value in odds.items()}
        guesses = [
            Guess(self.names[index], face, kind_chances[index] * chance)
            for index, verdict in verdicts.items()
            for face, chance in verdict.chances.items()
        ]
        guesses.sort(key=lambda guess: -guess.confidence)
        if guesses[0].confidence < 0.02:
            guesses.insert(0, Guess(self.names[int(surprise.argmin())], UNKNOWN_FACE, 0))
        best, kind = guesses[0], self.names.index(guesses[0].kind)
        doubts = {
            Doubt.FACE: verdicts[kind].chances.get(best.face, 0) < _SURE or verdicts[kind].flawed,
            Doubt.KIND: kind_chances[kind] < _SURE or surprise[kind] > _STRANGE,
            Doubt.COCKED: self.perspective.lean(_place_and_side(frame, look)[0], look.drop) > _COCKED,
            Doubt.HIDDEN: look.chances[HIDDEN] > 0.3 or is_cut_off(frame, look),
            Doubt.GLARE: look.chances[BLANK] > 0.5 and body.min() > _WASHED_OUT and surprise[kind] > 3,
            Doubt.MAYBE_NOT_A_DIE: look.presence < SURELY_PRESENT,
        }
        held = tuple(doubt for doubt, applies in doubts.items() if applies)
        return Die(best.kind, best.face, box_in(frame, look), best.confidence, held, tuple(guesses[1:4]))


def _width(specimen: Specimen) -> float:
    return float(np.mean(specimen.look.box[2:] - specimen.look.box[:2])) / specimen.example.frame_size[0]


def _place_and_side(frame: Frame, look: Look) -> tuple[Floats, float]:
    return look.pose[:, 2] / frame.shape[1], look.side / frame.shape[1]
