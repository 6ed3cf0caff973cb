import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from models.scenes.tray import DrawnDie
from tests.vision.eye.cameras import Stage
from tests.vision.eye.watching import WatchedEye, new_faces, until
from tests.vision.throws.clips import drawn, tray
from vision.calibration import calibrate_folder
from vision.eye import EyeError, EyeState, EyeWarning
from vision.eye import calibration as asks
from vision.eye.doubtful import DoubtfulThrows
from vision.eye.supervisor import CRASHED, HUNG
from vision.profile_file import load_profile, save_profile

FIRST = (DrawnDie("blue", "3", 400, 350, 20), DrawnDie("blue", "5", 860, 300, 65))
SECOND = (DrawnDie("blue", "2", 300, 750, 5), DrawnDie("blue", "6", 900, 700, 40))


@pytest.fixture(scope="module")
def blue_profile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blue")
    tray().write_calibration(folder / "photos", ["blue"])
    save_profile(calibrate_folder(folder / "photos"), folder / "profile")
    return folder / "profile"


@pytest.fixture
def profile(blue_profile, tmp_path):
    return Path(shutil.copy(blue_profile, tmp_path / "dice.profile"))


@pytest.fixture
def stage(tmp_path):
    stage = Stage(tmp_path)
    stage.show(drawn(()))
    return stage


@pytest.fixture
def eye(stage, profile):
    with WatchedEye() as eye:
        eye.watch(stage, profile)
        eye.reaches()
        yield eye


def test_throws_pictures_and_reading_again(eye, stage):
    assert eye.status.calibrated
    stage.show(drawn(FIRST))
    assert new_faces(eye.next_throw()) == [("blue", "3"), ("blue", "5")]
    assert cv2.imdecode(np.frombuffer(eye.picture(), np.uint8), 1).shape == (720, 960, 3)
    eye.use_profile(False)
    eye.read_again()
    assert new_faces(eye.next_throw()) == [("d6", "3"), ("d6", "5")]


def test_faults_are_reported_and_dice_that_lay_through_a_restart_are_no_throw(stage, profile):
    stage.show(drawn(FIRST))
    stage.fail("missing")
    with WatchedEye(frame_patience=3) as eye:
        eye.watch(stage, profile)
        assert "No camera" in eye.reaches(EyeState.NONE).problem
        for fault, problem in [("unplugged", "Camera 0 is unplugged."), ("hung", HUNG), ("crash", CRASHED)]:
            stage.fail("")
            assert eye.reaches().problem == ""
            stage.fail(fault)
            status = eye.reaches(EyeState.FAULT)
            assert status.problem == status.problem_template % status.problem_values == problem
            assert eye.picture() is None
        stage.fail("")
        eye.reaches()
        stage.show(drawn(SECOND))
        assert new_faces(eye.next_throw()) == [("blue", "2"), ("blue", "6")]


def test_a_recording_ends_on_its_last_picture_and_the_camera_can_be_switched_off(eye, stage, profile):
    stage.fail("ended")
    eye.reaches(EyeState.ENDED)
    assert eye.picture()
    child = eye.pid
    eye.watch(None, profile)
    assert (eye.status.state, eye.picture(), is_running(child)) == (EyeState.NONE, None, False)


def test_a_correction_is_learnt_once_exported_and_can_be_taken_back(eye, stage, profile):
    stage.show(drawn(FIRST))
    die = next(lying for lying in eye.next_throw().dice if lying.die.face == "5")
    eye.correct(die.id, "blue", "4")
    eye.correct(die.id, "blue", "6")
    eye.correct("long gone", "blue", "1")
    (learnt,) = (example for example in eye.ask(asks.Summarise()).examples if example.correction)
    assert (learnt.kind, learnt.face) == ("blue", "6")

    DoubtfulThrows(profile).export(exported := io.BytesIO())
    with zipfile.ZipFile(exported) as archive:
        label = json.loads(archive.read("labels.jsonl"))
        assert archive.read(label["image"]).startswith(b"\xff\xd8")
    assert {die["face"]: die["labelled_by"] for die in label["dice"]} == {"3": "model", "6": "player"}

    eye.ask(asks.Forget((learnt.id,)))
    assert learnt.id not in {example.id for example in load_profile(profile).examples}


def test_throws_stay_out_of_the_game_until_calibration_lapses(eye, stage):
    eye.calibrate_for(600)
    stage.show(drawn(FIRST))
    assert new_faces(until(lambda: eye.test_throw)) == [("blue", "3"), ("blue", "5")]
    eye.calibrate_for(0.01)
    until(lambda: not eye.status.calibrating)
    stage.show(drawn(SECOND))
    assert new_faces(eye.next_throw()) == [("blue", "2"), ("blue", "6")]


def test_a_damaged_profile_is_reported_and_set_aside_and_a_restored_one_is_picked_up(
    eye, stage, profile, blue_profile
):
    profile.write_bytes(b"not a zip")
    until(lambda: eye.status.warnings == (EyeWarning.PROFILE_UNREADABLE,))
    eye.ask(asks.LockCamera(True))
    assert profile.with_suffix(".profile.damaged").read_bytes() == b"not a zip"
    assert (eye.status.calibrated, stage.settings) == (False, {"exposure": 100})
    shutil.copy(blue_profile, profile)
    until(lambda: eye.status.calibrated)
    assert stage.settings == {}


def test_a_photo_is_taught_only_once(eye, stage):
    stage.show(drawn(FIRST))
    eye.next_throw()
    photo = eye.ask(asks.TakePhoto("blue"))
    assert sorted(die.face for die in photo.dice) == ["3", "5"]
    lesson = asks.Teach(photo.id, "Moon Dice", ("Crater", None))
    eye.ask(lesson)
    with pytest.raises(EyeError, match="Take it again"):
        eye.ask(lesson)
    assert eye.ask(asks.Summarise()).faces("moon-dice") == {"crater"}


PARENT = """
import sys, time
from pathlib import Path
from companion.cli.demo_tray import DemoTray
from tests.vision.eye.watching import WatchedEye
from vision.eye import calibration

tray = DemoTray(Path(sys.argv[1]), paced=False)
eye = WatchedEye()
eye.watch(tray.open_camera, tray.profile)
eye.reaches()
eye.ask(calibration.Summarise()), eye.ask(calibration.CheckAim()), eye.ask(calibration.Review())
print(eye.pid, *{"cv2", "onnxruntime"} & set(sys.modules), flush=True)
time.sleep(600)
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_the_parent_loads_no_opencv_and_its_child_dies_when_it_is_killed(tmp_path, blue_profile):
    shutil.copy(blue_profile, tmp_path / "demo.profile")
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        [sys.executable, "-c", PARENT, tmp_path], stdout=subprocess.PIPE, cwd=root
    ) as parent:
        try:
            child, *heavy_modules = parent.stdout.readline().split()
            assert is_running(int(child))
        finally:
            parent.kill()
    assert heavy_modules == []
    until(lambda: not is_running(int(child)))
