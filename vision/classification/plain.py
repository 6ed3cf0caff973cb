"""Reads ordinary pipped dice, with no profile."""

import numpy as np

from vision.camera import Frame
from vision.detection.faces import BLANK, CLASSES, HIDDEN, NONE, PROMISING, Detection
from vision.detection.pyramid import Pyramid
from vision.detection.search import (
    PRESENT,
    SURELY_PRESENT,
    box_in,
    distinct,
    is_cut_off,
    look_again,
    search_every_scale,
)
from vision.dice import PLAIN_KIND, UNKNOWN_FACE, Die, Doubt, Guess, Reading

_SURE_FACE = 0.93
_LEGIBLE = 0.75
_COCKED = 0.7


def read_plain(frame: Frame) -> Reading:
    picture = Pyramid(frame)
    looks = distinct(look_again(picture, list(filter(_is_worth_a_look, search_every_scale(picture)))))
    sides = [look.side for look in looks if look.presence > SURELY_PRESENT and _pipped(look) > 0.5]
    usual_side = float(np.median(sides)) if sides else None
    rated = [(look, _presence(look, usual_side)) for look in looks]
    dice = _without_clutter([_die(frame, look, presence) for look, presence in rated if presence > PRESENT])
    missed = sum(presence > 0.2 for _, presence in rated) > len(dice)
    return Reading(tuple(dice), (Doubt.MAYBE_MISSED_A_DIE,) if missed else ())


def _is_worth_a_look(look: Detection) -> bool:
    return _presence(look, None) > 0.06 or (look.score > PROMISING and look.chances[BLANK] < 0.5)


def _without_clutter(dice: list[Die]) -> list[Die]:
    """Beside legible dice, a faint illegible thing is a shadow, and a crowd of them a board's tokens."""
    legible = [die for die in dice if die.confidence > _LEGIBLE]
    if not legible:
        return dice
    if len(dice) > 2 * len(legible) + 1:
        return legible
    return [die for die in dice if die.confidence > 0.5 or Doubt.MAYBE_NOT_A_DIE not in die.doubts]


def _pipped(look: Detection) -> float:
    return float(look.chances[:BLANK].sum() / (1.0001 - look.chances[NONE]))


def _presence(look: Detection, usual_side: float | None) -> float:
    """A thing without pips, or of another size than the dice round it, needs stronger evidence."""
    odds = look.presence / (1 - look.presence)
    pipped = _pipped(look)
    odds *= pipped + (1 - pipped) * 0.05 * look.score**3
    if usual_side is not None:
        ratio = look.side / usual_side
        if ratio < 0.72 and look.chances[BLANK] > 0.5:
            return 0
        odds *= np.exp(-8 * max(0, abs(np.log(ratio)) - 0.35))
    return float(odds / (1 + odds))


def _die(frame: Frame, look: Detection, presence: float) -> Die:
    chances = look.chances[:BLANK] / (1.0001 - look.chances[NONE])
    guesses = [Guess(PLAIN_KIND, CLASSES[index], float(chances[index])) for index in np.argsort(-chances)]
    if chances.sum() < 0.15:
        guesses.insert(0, Guess(PLAIN_KIND, UNKNOWN_FACE, 0))
    doubts = {
        Doubt.FACE: guesses[0].confidence < _SURE_FACE,
        Doubt.COCKED: look.cocked > _COCKED,
        Doubt.HIDDEN: look.chances[HIDDEN] > 0.3 or is_cut_off(frame, look),
        Doubt.MAYBE_NOT_A_DIE: presence < SURELY_PRESENT,
    }
    held = tuple(doubt for doubt, applies in doubts.items() if applies)
    confidence = guesses[0].confidence * presence
    return Die(PLAIN_KIND, guesses[0].face, box_in(frame, look), confidence, held, tuple(guesses[1:3]))
