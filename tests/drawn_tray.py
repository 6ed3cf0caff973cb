"""The drawn tray and its profile, made once for all the reader's tests."""

from functools import cache

from models.scenes.demo_dice import GAME_KINDS, STYLES
from models.scenes.tray import TrayRenderer, scatter
from vision.calibration.profile import Profile, make_example
from vision.dice import PIP_FACES, DieColour, ExpectedKind

ROLL = [("blue", "1"), ("blue", "4"), ("patrol", "blank")]
EVERY_FACE = [(kind, face) for kind in GAME_KINDS for face in STYLES[kind].faces]
PLUTONIUM = tuple(face for kind, face in EVERY_FACE if kind == "orange")

tray = cache(TrayRenderer)


def game(orange=PLUTONIUM):
    return [
        ExpectedKind("blue", PIP_FACES, DieColour.BLUE, 2),
        ExpectedKind("bonus", PIP_FACES, DieColour.CLEAR, 2),
        ExpectedKind("patrol", ("blank", "ship"), DieColour.BLACK, 1),
        ExpectedKind("orange", orange, DieColour.ORANGE),
        ExpectedKind("green", ("blank", "right", "left-right"), DieColour.GREEN),
    ]


def photo(faces, seed=0):
    return tray().draw(scatter(faces, seed))


def examples(faces, seed, **options):
    dice = scatter(faces, seed)
    frame = tray().draw(dice)
    return [make_example(frame, tray().box(die), die.kind, die.face, **options) for die in dice]


@cache
def profile():
    taught = [each for seed in (101, 102) for each in examples(EVERY_FACE, seed, source=f"photo {seed}")]
    return Profile(tuple(taught), tray().draw())


def faces_of(reading):
    return sorted((die.kind, die.face) for die in reading.dice)
