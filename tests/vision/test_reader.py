from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.scenes.tray import DrawnDie, scatter
from tests.drawn_tray import EVERY_FACE, ROLL, examples, faces_of, game, photo, profile, tray
from vision.calibration.profile import Profile
from vision.classification.example import Origin
from vision.detection import search
from vision.dice import PIP_FACES, Doubt
from vision.reader import Reader

PLAIN = [("d6", str(face)) for face in range(1, 7)]


def answer(shown, called, seed):
    (example,) = examples([shown], seed, origin=Origin.CORRECTION, source=f"throw {seed}")
    return replace(example, kind=called[0], face=called[1])


@pytest.fixture(scope="module")
def reader():
    return Reader(profile())


def without_face(kind, face):
    return profile().without(each.id for each in profile().examples if (each.kind, each.face) == (kind, face))


@pytest.mark.parametrize("scale", [0.35, 1, 2.2])
def test_ordinary_dice_need_no_profile(scale):
    reading = Reader().read(cv2.resize(photo(PLAIN), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    assert faces_of(reading) == PLAIN
    assert reading.sure


def test_forty_dice_and_their_boxes():
    dice = scatter((PLAIN * 7)[:40], seed=3)
    reading = Reader(Profile()).read(tray().draw(dice))
    assert len(reading.dice) == 40
    for die in dice:
        (found,) = (each for each in reading.dice if np.allclose(each.box, tray().box(die), atol=14))
        assert found.face == die.face


def test_without_a_profile_a_symbol_is_a_question_and_a_cube_is_nothing():
    reading = Reader().read(photo([("d6", "3"), ("patrol", "ship"), ("cube", "blank")]))
    assert faces_of(reading) == [("d6", "3"), ("d6", "?")]
    assert not reading.sure


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (900, 3, 3)])
def test_any_size_of_picture_can_be_read(reader, shape):
    frame = np.full(shape, 128, np.uint8)
    assert Reader().read(frame).dice == reader.read(frame).dice == ()


@pytest.mark.parametrize("light", [(1, 1, 1), (0.35, 0.45, 0.55)], ids=["same lamp", "dim warm lamp"])
def test_every_taught_face(reader, light):
    reading = reader.read((photo(EVERY_FACE, seed=1) * light).astype(np.uint8))
    assert faces_of(reading) == sorted(EVERY_FACE)
    assert reading.sure


def test_another_resolution_of_the_same_view(reader):
    assert faces_of(reader.read(cv2.resize(photo(ROLL), (1920, 1440)))) == ROLL


def test_touching_dice(reader):
    faces = [("blue", "6"), ("blue", "6"), ("bonus", "2"), ("patrol", "blank")]
    dice = [
        DrawnDie(*face, 500 + 73 * (index % 2), 400 + 73 * (index // 2)) for index, face in enumerate(faces)
    ]
    assert faces_of(reader.read(tray().draw(dice))) == faces


def test_an_empty_tray_and_stray_cubes_hold_no_dice(reader):
    assert reader.read(tray().draw()).dice == ()
    faces = [*ROLL, ("orange", "blank")]
    reading = reader.read(photo(faces + [("cube", "blank")] * 3))
    assert faces_of(reading) == sorted(faces)
    assert reading.sure


def test_a_die_printed_on_the_mat_is_ignored():
    printed = DrawnDie("blue", "5", 640, 150)
    frame = tray().draw([printed, DrawnDie("blue", "2", 400, 500)])
    assert faces_of(Reader(replace(profile(), empty=tray().draw([printed]))).read(frame)) == [("blue", "2")]


@pytest.mark.parametrize("towards", [0, 130, 250])
def test_a_cocked_die_is_doubted(reader, towards):
    flat = [DrawnDie("blue", "2", 200 + 100 * index, 200 + 150 * index) for index in range(3)]
    reading = reader.read(tray().draw([*flat, DrawnDie("blue", "3", 700, 420, 20, 28, towards)]))
    assert [Doubt.COCKED in die.doubts for die in reading.dice] == [False, False, False, True]


def test_a_partly_covered_die_is_doubted(reader):
    frame = tray().draw([DrawnDie("blue", "6", 640, 480)])
    cv2.line(frame, (672, 470), (690, 960), (120, 150, 205), 60)
    assert not reader.read(frame).sure


def test_a_die_cut_by_the_edge_is_doubted():
    assert not Reader().read(tray().draw([DrawnDie("d6", "6", 640, 480)])[:, :655]).sure


@pytest.mark.parametrize("glare", [0.6, 0.85, 1])
def test_a_symbol_under_glare_is_never_a_sure_blank(reader, glare):
    die = DrawnDie("orange", "credit-3", 640, 480)
    frame = tray().draw([die])
    left, top, right, bottom = tray().box(die)
    flat = frame[top + 6 : bottom - 6, left + 6 : right - 6]
    flat[:] = np.minimum((flat / 255) ** 2.2 + glare, 1) ** (1 / 2.2) * 255
    (read,) = reader.read(frame).dice
    assert read.face == "credit-3" or not read.sure


def test_darkness_is_doubted(reader):
    assert Doubt.DARK in reader.read(photo(ROLL) // 12).doubts


@pytest.mark.parametrize("face", ["charge", "vp-3", "credit-4"])
def test_an_untaught_symbol_is_doubted_and_never_blank(face):
    (die,) = Reader(without_face("orange", face)).read(photo([("orange", face)])).dice
    assert Doubt.FACE in die.doubts
    assert die.face != "blank"


def test_an_untaught_kind_is_doubted():
    no_green = profile().without(each.id for each in profile().examples if each.kind == "green")
    assert not Reader(no_green).read(photo([("green", "blank")])).sure


def test_a_correction_teaches_and_can_be_taken_back():
    charge, frame = [("orange", "charge")], photo([("orange", "charge")], seed=8)
    (correction,) = examples(charge, seed=7, origin=Origin.CORRECTION)
    corrected = without_face(*charge[0]).adding(correction)
    reading = Reader(corrected).read(frame)
    assert (faces_of(reading), reading.sure) == (charge, True)
    assert not Reader(corrected.without([correction.id])).read(frame).sure


def test_one_example_is_a_working_profile():
    reading = Reader(Profile(tuple(examples([("blue", "2")], seed=4)))).read(photo([("blue", "2")], seed=5))
    assert faces_of(reading) == [("blue", "2")]


@pytest.mark.parametrize("taught", [[], [("blue", "4")], [("green", "blank"), ("patrol", "ship")]], ids=len)
def test_a_games_plain_faces_need_no_teaching(taught):
    reader = Reader(Profile(tuple(examples(taught, seed=3, origin=Origin.PLAY))))
    for faces in ([*ROLL[:2], ("patrol", "ship"), ("orange", "blank")], [("bonus", "1"), ("bonus", "6")]):
        reading = reader.read(photo([*faces, ("cube", "blank")], seed=2), game())
        assert (faces_of(reading), reading.sure) == (sorted(faces), True)


def test_a_symbol_is_a_question_unless_it_is_the_only_one_owned():
    frame = photo([("orange", "vp-2")])
    (unknown,) = Reader().read(frame, game()).dice
    assert (unknown.face, unknown.doubts) == ("?", (Doubt.FACE,))
    (only,) = Reader().read(frame, game(("blank", "vp-2"))).dice
    assert (only.face, only.sure) == ("vp-2", True)


def test_dice_that_show_one_new_symbol_share_a_number():
    faces = [("orange", "credit-3"), ("orange", "credit-4"), ("orange", "credit-3"), ("orange", "charge")]
    dice = [DrawnDie(*face, 300 + 200 * index, 400, 50 * index) for index, face in enumerate(faces)]
    assert [die.symbol for die in Reader().read(tray().draw(dice), game()).dice] == [0, None, 0, None]


def test_an_untaught_reader_learns_the_size_of_a_games_dice_and_still_finds_smaller_ones(monkeypatch):
    reader, detect, scales = Reader(), search.detect, []
    monkeypatch.setattr(search, "detect", lambda *given: scales.append(len(given[2])) or detect(*given))
    for seed in range(2):
        reader.read(photo(ROLL, seed), game())
    faces = [*ROLL, ("orange", "blank")]
    assert faces_of(reader.read(photo(faces), game())) == sorted(faces)
    assert scales == [5, 5, 1]


def test_one_answer_teaches_a_symbol_but_not_its_twin():
    vp_2 = ("orange", "vp-2")
    reader = Reader(Profile((answer(vp_2, vp_2, 5),)))
    dice = reader.read(photo([vp_2, ("orange", "vp-3")], seed=6), game()).dice
    assert {(die.face, die.sure, die.provisional) for die in dice} == {
        ("vp-2", True, True),
        ("?", False, False),
    }


@pytest.mark.parametrize(
    ("shown", "called"),
    [
        (("blue", "3"), ("blue", "5")),
        (("blue", "1"), ("blue", "6")),
        (("blue", "4"), ("bonus", "4")),
        (("orange", "vp-2"), ("orange", "vp-3")),
        (("orange", "blank"), ("orange", "charge")),
        (("orange", "charge"), ("orange", "blank")),
        (("orange", "blank"), ("green", "blank")),
    ],
)
def test_one_wrong_answer_makes_nothing_wrong_while_sure(shown, called):
    frame, wrong = photo([shown], seed=9), answer(shown, called, 9)
    for known in [profile(), *[Profile()] * (shown[1] in (*PIP_FACES, "blank"))]:
        (die,) = Reader(known.adding(wrong)).read(frame, game()).dice
        assert (die.kind, die.face) == shown or not die.sure


def test_answers_that_disagree_are_settled_by_a_third():
    shown, frame = ("orange", "vp-2"), photo([("orange", "vp-2")], seed=9)
    torn = Profile((answer(shown, ("orange", "charge"), 1), answer(shown, shown, 2)))
    assert not Reader(torn).read(frame, game()).sure
    third = answer(shown, shown, 3)
    reading = Reader(torn.adding(third)).read(frame, game())
    assert (faces_of(reading), reading.sure) == ([shown], True)


def test_a_taught_logo_outweighs_the_pips_that_it_resembles():
    two_with_a_spot = [replace(each, face="2") for each in examples([("blue", "3")] * 2, seed=1)]
    reader = Reader(Profile((*two_with_a_spot, *examples([("blue", "4")], seed=2))))
    (die,) = reader.read(photo([("blue", "3")], seed=3), game()).dice
    assert die.face == "2" or not die.sure


def test_a_die_that_the_detector_misses_is_found_or_doubted(reader, monkeypatch):
    detect = search.detect
    monkeypatch.setattr(search, "detect", lambda *arguments: detect(*arguments)[1:])
    reading = reader.read(photo(ROLL))
    assert faces_of(reading) == ROLL or Doubt.MAYBE_MISSED_A_DIE in reading.doubts


def test_the_camera_may_have_been_moved_much_further_away(reader):
    small = cv2.resize(photo(ROLL), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    far = cv2.copyMakeBorder(small, 288, 288, 384, 384, cv2.BORDER_REPLICATE)
    assert faces_of(reader.read(far, game())) == ROLL


def test_still_frames_average_noise_away(reader):
    rng, dim = np.random.default_rng(0), photo([("orange", "vp-2"), ("orange", "vp-3")]) * 0.3
    first, *stills = (cv2.convertScaleAbs(dim + 30 * rng.standard_normal(dim.shape, "f4")) for _ in range(5))
    alone, together = (reader.read(first, stills=each).dice for each in ([], stills))
    assert any(Doubt.FACE in die.doubts for die in alone)
    assert {(die.face, Doubt.FACE in die.doubts) for die in together} == {("vp-2", False), ("vp-3", False)}
