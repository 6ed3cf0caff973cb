"""Cloths, clutter and dice that have fooled the reader."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.scenes import artwork
from models.scenes.cube import Cube, Lamp, Material
from models.scenes.demo_dice import STYLES, Style
from models.scenes.stage import box_of, compose, develop, resting
from models.scenes.view import Projection
from tests.drawn_tray import ROLL, faces_of, game
from training.scenes.clutter import add_keyboard
from training.scenes.decoys import add_card, add_plug, add_printed_die
from training.scenes.symbols import Fonts
from vision.calibration.photos import calibrate_folder
from vision.calibration.profile import Profile, make_example
from vision.calibration.review import review
from vision.dice import Doubt
from vision.images import encode
from vision.reader import Reader

VIEW = Projection.above((640, 480), pixels_per_mm=3.2, distance=380, tilt=12)
LAMP = Lamp(np.array([-260.0, 200, 480]), (0.72, 0.74, 0.76), (0.42, 0.4, 0.4))
FELT = np.full((480, 640, 3), (70, 125, 60), np.uint8)
STRIPES = np.arange(640) // 42 % 2
GINGHAM = np.array([(205, 210, 215), (135, 135, 200), (65, 60, 180)], np.uint8)[STRIPES + STRIPES[:480, None]]
WHITE = (0.85, 0.85, 0.85)
DICE = STYLES | {
    "numbered": Style(
        Material((0.03, 0.06, 0.02), WHITE), 16, {n: artwork.text(artwork.blank(), n, 1.1) for n in "123456"}
    ),
    "ruby": replace(STYLES["d6"], material=Material((0.02, 0.02, 0.4), WHITE, 0.05, clarity=0.4)),
    "sapphire": replace(STYLES["d6"], material=Material((0.1, 0.015, 0.01), WHITE, 0.05, clarity=0.4)),
}


def cubes(faces, seed):
    rng = np.random.default_rng(seed)
    spots = rng.permutation([(x, y) for x in range(120, 560, 100) for y in range(90, 400, 100)])
    for (kind, face), spot in zip(faces, spots, strict=False):
        style = DICE[kind]
        centre, axes = resting(VIEW.point_at(*spot), style.side, rng.uniform(0, 360))
        yield Cube(centre, style.side, axes, style.material, [style.faces[face]] * 6)


def photo(cloth, faces=(), seed=0):
    return develop(compose(np.square(cloth / np.float32(255)), list(cubes(faces, seed)), VIEW, LAMP))


def top_of(frame, faces, seed):
    """The pixels of the first die's top face."""
    corners = next(cubes(faces, seed)).to_table(
        np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]) * (0.85, 0.85, 1)
    )
    return (
        cv2.fillConvexPoly(np.zeros(frame.shape[:2], np.uint8), VIEW.project(corners).astype(np.int32), 1) > 0
    )


def calibrated(folder, cloth, faces):
    for seed, names in enumerate([("empty",), *faces]):
        folder.joinpath(*names).mkdir(parents=True)
        folder.joinpath(*names, "1.png").write_bytes(encode(photo(cloth, [names] * bool(seed), seed), ".png"))
    return calibrate_folder(folder)


@pytest.mark.parametrize("seed", range(4))
def test_the_keys_of_a_laptop_are_not_dice(seed):
    desk, dice = np.full((480, 640, 3), (150, 175, 200), np.uint8), [("d6", "2"), ("d6", "5")]
    add_keyboard(np.random.default_rng(seed), desk, 570, 60, 22)
    assert faces_of(Reader().read(photo(desk, dice, seed))) == dice


@pytest.mark.parametrize("add", [add_card, add_printed_die, add_plug])
def test_cards_printed_dice_and_plugs_are_never_sure_dice_and_mostly_none(add):
    found = []
    for seed in range(3):
        add(np.random.default_rng(seed), cloth := FELT.copy(), Fonts(), 320, 240, 50)
        frame = photo(cloth)
        found.append(Reader().read(frame).dice + Reader().read(frame, game()).dice)
    assert all(Doubt.MAYBE_NOT_A_DIE in die.doubts for dice in found for die in dice)
    assert found.count(()) >= 2


def test_one_large_red_die_on_a_bright_grille_is_read_and_learnt(tmp_path):
    x, y = np.meshgrid(np.arange(640) % 18 - 9, np.arange(480) % 18 - 9)
    grille, close = (
        np.where(np.hypot(x, y) < 5, 0.1, 1.2).astype("f4"),
        Projection.above((640, 480), 9, 130, 5),
    )
    for number, face in enumerate("1346"):
        centre, axes = resting(np.array([6.0 * number - 9, 3]), 16, 25 * number)
        die = Cube(centre, 16, axes, DICE["ruby"].material, [DICE["ruby"].faces[face]] * 6)
        frame = develop(compose(cv2.merge([grille] * 3), [die], close, LAMP, detail=1))
        assert faces_of(Reader().read(frame)) == [("d6", face)]
        (tmp_path / "red" / face).mkdir(parents=True)
        (tmp_path / "red" / face / "1.png").write_bytes(encode(frame, ".png"))
    assert [each.face for each in calibrate_folder(tmp_path).examples] == list("1346")


def test_a_checked_cloth_calibrates_and_its_squares_are_not_dice(tmp_path):
    faces = [*ROLL, ("orange", "blank")]
    profile = calibrated(tmp_path, GINGHAM, faces)
    assert sorted((each.kind, each.face) for each in profile.examples) == sorted(faces)
    for reader, thrown in ((Reader(profile), faces), (Reader(), ROLL)):
        reading = reader.read(photo(GINGHAM, thrown, 9), game())
        assert (faces_of(reading), reading.sure) == (sorted(thrown), True)


def test_something_that_has_left_the_empty_tray_is_no_missed_die():
    reading = Reader().read(photo(FELT, ROLL), game(), empty=photo(FELT, [("orange", "blank")], seed=5))
    assert (faces_of(reading), reading.sure) == (ROLL, True)


@pytest.mark.parametrize("seed", range(3))
def test_sparks_of_glare_on_a_blank_are_never_a_sure_ship(seed):
    faces = [("patrol", "blank"), *ROLL[:2]]
    frame = photo(FELT, faces, seed)
    frame[top_of(frame, faces, seed) & (np.random.default_rng(seed).random(frame.shape[:2]) < 0.2)] = 220
    reading = Reader().read(cv2.GaussianBlur(frame, (0, 0), 0.6), game())
    assert faces_of(reading) == sorted(faces) or not reading.sure


def test_numerals_are_learnt_from_one_photo_each(tmp_path):
    faces = [("numbered", face) for face in "123456"]
    reading = Reader(calibrated(tmp_path, FELT, faces)).read(photo(FELT, faces, 9))
    assert (faces_of(reading), reading.sure) == (faces, True)


def test_glaring_examples_are_named_and_do_not_turn_one_colour_into_another():
    def example(kind, face, seed, glaring=False):
        frame = photo(FELT, [(kind, face)], seed)
        if glaring:
            top = top_of(frame, [(kind, face)], seed)
            frame[top] = frame[top] * 0.25 + np.array([190, 170, 175])
        box = box_of(next(cubes([(kind, face)], seed)), VIEW).round().astype(int).tolist()
        return make_example(frame, tuple(box), kind, face, source=f"{kind} {seed}")

    good = [example(kind, face, int(face)) for kind in ("ruby", "sapphire") for face in "23456"]
    bad = [example("ruby", "1", seed, glaring=True) for seed in (7, 8)]
    profile = Profile((*good, *bad))
    assert {each.example_id for each in review(profile)} >= {each.id for each in bad}
    dice = Reader(profile).read(photo(FELT, [("sapphire", "1"), ("sapphire", "3")], 9)).dice
    assert len(dice) == 2
    assert all(die.kind == "sapphire" or not die.sure for die in dice)
