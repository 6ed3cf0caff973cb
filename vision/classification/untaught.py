"""Reads a game's kinds by their colours, where the profile does not know them."""

from collections.abc import Sequence

import numpy as np

from vision.camera import Frame
from vision.classification.colour import body_colour
from vision.classification.taught import TaughtDice
from vision.detection.faces import CLASSES, NONE, SYMBOL
from vision.detection.pyramid import Pyramid
from vision.detection.search import PRESENT, box_in, search_every_scale
from vision.dice import BLANK_FACE, PIP_FACES, UNKNOWN_FACE, Die, Doubt, ExpectedKind, Reading

_TYPICAL = {
    "blue": (0.65, 0.35, 0.15),
    "clear": (0.55, 0.52, 0.5),
    "black": (0.13, 0.13, 0.13),
    "orange": (0.15, 0.38, 0.8),
    "green": (0.2, 0.55, 0.2),
}


def read_untaught(frame: Frame, kinds: Sequence[ExpectedKind], taught: TaughtDice | None) -> Reading:
    picture, dice = Pyramid(frame), []
    known = [die for die in taught.read(frame).dice if die.sure] if taught else []
    found = [each for each in search_every_scale(picture) if each.presence > PRESENT]
    for each in found:
        if each.side < 0.62 * max(other.side for other in found):
            continue
        body, box = body_colour(picture, each.pose), box_in(frame, each)
        kind = min(kinds, key=lambda kind: np.abs(body - _TYPICAL.get(kind.colour or "", 2)).sum())
        face = CLASSES[int(each.chances[:NONE].argmax())]
        if face == CLASSES[SYMBOL] or face not in kind.faces:
            symbols = [name for name in kind.faces if name not in (BLANK_FACE, *PIP_FACES[1:])]
            face = symbols[0] if len(symbols) == 1 else UNKNOWN_FACE
        untaught = Die(kind.name, face, box, each.presence, (Doubt.FACE,) * (face == UNKNOWN_FACE))
        same = (
            die for die in known if die.kind == kind.name and np.allclose(die.box, box, atol=each.side / 3)
        )
        dice.append(next(same, untaught))
    return Reading(tuple(dice))
