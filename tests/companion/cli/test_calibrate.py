from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from models.scenes.tray import DrawnDie
from tests.drawn_tray import photo, tray
from vision.calibration.finder import find_dice, possible_dice
from vision.calibration.profile_file import load_profile
from vision.calibration.review import Problem, ProfileFinding, review
from vision.images import encode


def put(path, faces, seed=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(photo(faces, seed), ".jpg"))


def calibrate(folder, *options):
    return CliRunner().invoke(main, ["calibrate", str(folder), "--out", str(folder.parent / "out"), *options])


@pytest.fixture
def photos(tmp_path):
    folder = tmp_path / "My dice"
    put(folder / "Empty" / "a.jpg", [])
    put(folder / "BLUE" / "3" / "IMG 1.JPG", [("blue", "3"), ("blue", "3"), ("cube", "blank")])
    put(folder / "Orange " / "Credit 3" / "a.jpeg", [("orange", "credit-3")], seed=1)
    for stray in (".DS_Store", "BLUE/Thumbs.db", "BLUE/3/._IMG 1.JPG", "BLUE/3/notes.txt"):
        (folder / stray).write_text("stray")
    return folder


def test_an_untidy_folder_is_learnt_and_weak_faces_are_reported(photos):
    result = calibrate(photos)
    assert "orange/credit-3 was seen only once" in result.stdout
    learnt = load_profile(photos.parent / "out")
    assert (learnt.faces, len(learnt.examples)) == ({"blue": ["3"], "orange": ["credit-3"]}, 3)
    assert learnt.empty is not None


def test_faces_can_be_added_later(photos):
    calibrate(photos)
    put(photos.parent / "later" / "green" / "right" / "a.jpg", [("green", "right")])
    calibrate(photos.parent / "later", "--add")
    assert list(load_profile(photos.parent / "out").faces) == ["blue", "green", "orange"]


@pytest.mark.parametrize(
    ("name", "faces", "cause"),
    [
        ("BLUE/5/odd.jpg", [("blue", "2")] * 2, "looks like blue/2, not blue/5"),
        ("BLUE/5/odd.jpg", [], "no die found"),
        ("BLUE/odd.jpg", [("blue", "2")], "not in a face's folder"),
        ("Empty/odd.jpg", [("blue", "2")], "the empty tray has a die in it"),
        ("BLUE/3/odd.heic", None, "HEIC"),
    ],
)
def test_a_bad_photo_is_named_and_the_old_profile_stays(photos, name, faces, cause):
    (photos.parent / "out").write_text("the old profile")
    if faces is None:
        (photos / name).write_bytes(b"\0\0\0\x18ftypheic")
    else:
        put(photos / name, faces, seed=5)
    result = calibrate(photos)
    assert result.exit_code == 1
    assert f"{name}: {cause}" in result.stderr
    assert (photos.parent / "out").read_text() == "the old profile"


def test_one_odd_die_in_a_photo_is_left_out_and_reported(photos):
    put(photos / "BLUE" / "5" / "mixed.jpg", [("blue", "5"), ("blue", "2")])
    assert "mixed.jpg" in calibrate(photos).stderr
    assert [each.face for each in load_profile(photos.parent / "out").examples].count("5") == 1


def test_a_photo_is_refused_if_its_other_dice_are_doubtful_too(photos, monkeypatch):
    def review_missing_one(profile):
        """As on a dim photo, where only one of the two dice is clear enough to be called mislabelled."""
        last = [each.id for each in profile.examples if each.source.endswith("odd.jpg")][-1]
        return [
            ProfileFinding(Problem.CONFUSED, "blue", "2", "blue", "5") if each.example_id == last else each
            for each in review(profile)
        ]

    monkeypatch.setattr("vision.calibration.photos.review", review_missing_one)
    put(photos / "BLUE" / "5" / "odd.jpg", [("blue", "2")] * 2, seed=5)
    assert "odd.jpg: looks like blue/2, not blue/5" in calibrate(photos).stderr
    assert not (photos.parent / "out").exists()


@pytest.mark.parametrize("shape", [(1, 5000, 3), (5000, 1, 3)])
def test_a_very_thin_picture_is_named(photos, shape):
    (photos / "BLUE" / "3" / "thin.png").write_bytes(encode(np.zeros(shape, np.uint8), ".png"))
    assert "thin.png: no die found" in calibrate(photos).stderr


def test_a_die_that_the_edge_cuts_is_named_and_left_out(photos):
    cut = tray().draw([DrawnDie("blue", "3", 400, 400), DrawnDie("blue", "3", 900, 480)])[:, :922]
    (photos / "BLUE" / "3" / "cut.png").write_bytes(encode(cut, ".png"))
    assert "cut.png: left out a die that the picture's edge cuts" in calibrate(photos).stderr
    assert [each.source for each in load_profile(photos.parent / "out").examples].count("BLUE/3/cut.png") == 1


@pytest.mark.parametrize("angle", [0, 25, 45])
def test_a_die_that_only_touches_the_edge_is_learnt(angle):
    die = DrawnDie("blue", "3", 900, 480, angle)
    assert len(find_dice(tray().draw([die])[:, : tray().box(die)[2]].copy())) == 1


def test_a_barely_recognisable_die_is_named_and_left_out(photos, monkeypatch):
    def doubtful_if_narrow(frame, empty):
        found = possible_dice(frame, empty)
        return [replace(each, presence=0.1) for each in found] if frame.shape[1] == 900 else found

    monkeypatch.setattr("vision.calibration.photos.possible_dice", doubtful_if_narrow)
    faint = tray().draw([DrawnDie("blue", "3", 400, 400)])[:, :900]
    (photos / "BLUE" / "3" / "faint.png").write_bytes(encode(faint, ".png"))
    assert "faint.png: left out, since its die is too unclear" in calibrate(photos).stderr
    assert "BLUE/3/faint.png" not in [each.source for each in load_profile(photos.parent / "out").examples]


def test_a_spare_die_in_every_photo_is_named_and_left_out(tmp_path):
    for face in "234":
        dice = [DrawnDie("blue", face, 600, 480), DrawnDie("blue", "6", 1100, 200, 20)]
        (tmp_path / "dice" / "blue" / face).mkdir(parents=True)
        (tmp_path / "dice" / "blue" / face / "a.jpg").write_bytes(encode(tray().draw(dice), ".jpg"))
    assert "lies in the same place in 3 photos" in calibrate(tmp_path / "dice").stderr
    assert [each.face for each in load_profile(tmp_path / "out").examples] == list("234")


@pytest.mark.parametrize("cloth", [(60, 130, 50), (70, 120, 170)])
def test_a_bare_tray_is_not_a_die(cloth):
    frame = np.full((480, 640, 3), 150, np.uint8)
    for margin, colour in ((20, (40, 70, 110)), (40, (20, 35, 55)), (60, cloth)):
        cv2.rectangle(frame, (margin, margin), (640 - margin, 480 - margin), colour, -1)
    assert find_dice(frame) == []


def test_a_thumbnail_does_not_replace_the_empty_tray(photos):
    (photos / "Empty" / "thumb.png").write_bytes(encode(np.zeros((32, 32, 3), np.uint8), ".png"))
    assert "thumb.png: too small" in calibrate(photos).stderr


def test_a_folder_without_photos_explains_the_layout(tmp_path):
    assert "KIND/FACE" in calibrate(tmp_path).stderr
