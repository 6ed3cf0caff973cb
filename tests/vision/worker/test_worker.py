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

from hardware.cameras import CameraSource
from models.scenes.tray import DrawnDie
from tests import drawn_tray
from tests.vision.tracking.clips import drawn
from tests.vision.worker.cameras import Stage
from tests.vision.worker.watching import WatchedWorker, new_faces, until
from vision.calibration.profile_file import load_profile, save_profile
from vision.dice import PIP_FACES, ExpectedKind
from vision.worker import CameraState, CameraWarning, WorkerError
from vision.worker import calibration as asks
from vision.worker.doubtful import DoubtfulThrows
from vision.worker.feedback import Expectation, Lesson
from vision.worker.supervisor import CRASHED, HUNG

FIRST = (DrawnDie("blue", "3", 400, 350, 20), DrawnDie("blue", "5", 860, 300, 65))
SECOND = (DrawnDie("blue", "2", 300, 750, 5), DrawnDie("blue", "6", 900, 700, 40))


@pytest.fixture(scope="module")
def blue_profile(tmp_path_factory):
    path, taught = tmp_path_factory.mktemp("blue") / "profile", drawn_tray.profile()
    save_profile(taught.without(each.id for each in taught.examples if each.kind != "blue"), path)
    return path


@pytest.fixture
def profile(blue_profile, tmp_path):
    return Path(shutil.copy(blue_profile, tmp_path / "dice.profile"))


@pytest.fixture
def stage(tmp_path):
    stage = Stage(tmp_path)
    stage.show(drawn(()))
    return stage


@pytest.fixture
def worker(stage, profile):
    with WatchedWorker() as worker:
        worker.watch(stage, profile)
        worker.reaches()
        yield worker


def test_throws_pictures_and_reading_again(worker, stage):
    assert ("blue", "3") in worker.status.learnt
    stage.show(drawn(FIRST))
    assert new_faces(worker.next_throw()) == [("blue", "3"), ("blue", "5")]
    assert cv2.imdecode(np.frombuffer(worker.picture(), np.uint8), 1).shape == (720, 960, 3)
    worker.expect(Expectation((ExpectedKind("d6", PIP_FACES),), open_ended=False))
    worker.read_again()
    assert new_faces(worker.next_throw()) == [("d6", "3"), ("d6", "5")]


def test_faults_are_reported_and_dice_that_lay_through_a_restart_are_no_throw(stage, profile):
    stage.show(drawn(FIRST))
    stage.fail("missing")
    with WatchedWorker(frame_patience=3) as worker:
        worker.watch(stage, profile)
        assert "No camera" in worker.reaches(CameraState.NONE).problem
        for fault, problem in [("unplugged", "Camera 0 is unplugged."), ("hung", HUNG), ("crash", CRASHED)]:
            stage.fail("")
            assert worker.reaches().problem == ""
            stage.fail(fault)
            status = worker.reaches(CameraState.FAULT)
            assert status.problem == status.problem_template % status.problem_values == problem
            assert worker.picture() is None
        stage.fail("")
        worker.reaches()
        stage.show(drawn(SECOND))
        assert new_faces(worker.next_throw()) == [("blue", "2"), ("blue", "6")]


def test_a_bug_report_can_have_the_childs_timings_and_its_traceback(worker, stage, caplog):
    assert worker.timings()["a reading"]
    stage.fail("bug")
    assert worker.reaches(CameraState.FAULT).problem == CRASHED
    assert ("ZeroDivisionError" in caplog.text, worker.timings()) == (True, {})


def test_a_recording_ends_on_its_last_picture_and_the_camera_can_be_switched_off(worker, stage, profile):
    stage.fail("ended")
    worker.reaches(CameraState.ENDED)
    assert worker.picture()
    child = worker.pid
    worker.watch(None, profile)
    assert (worker.status.state, worker.picture(), is_running(child)) == (CameraState.NONE, None, False)


def test_a_correction_is_learnt_once_exported_and_can_be_taken_back(worker, stage, profile):
    stage.show(drawn(FIRST))
    die = next(lying for lying in worker.next_throw().dice if lying.die.face == "5")
    worker.learn([Lesson(die.id, "blue", "4")])
    worker.learn([Lesson(die.id, "blue", "6"), Lesson("long gone", "blue", "1")])
    (learnt,) = (
        example for example in worker.ask(asks.Summarise()).examples if example.origin == "correction"
    )
    assert (learnt.kind, learnt.face) == ("blue", "6")

    DoubtfulThrows(profile).export(exported := io.BytesIO())
    with zipfile.ZipFile(exported) as archive:
        label = json.loads(archive.read("labels.jsonl"))
        assert archive.read(label["image"]).startswith(b"\xff\xd8")
    assert {die["face"]: die["labelled_by"] for die in label["dice"]} == {"3": "model", "6": "player"}

    worker.ask(asks.ForgetExamples((learnt.id,)))
    assert learnt.id not in {example.id for example in load_profile(profile).examples}


def test_what_sure_throws_taught_is_saved_when_the_camera_is_stopped(worker, stage, profile):
    stage.show(drawn(FIRST))
    lying = worker.next_throw().dice[0]
    worker.learn([Lesson(lying.id, lying.die.kind, lying.die.face)])
    worker.ask(asks.Summarise())
    assert lying.id not in {example.id for example in load_profile(profile).examples}
    worker.close()
    assert lying.id in {example.id for example in load_profile(profile).examples}


def test_throws_stay_out_of_the_game_until_calibration_lapses(worker, stage):
    worker.calibrate_for(600)
    stage.show(drawn(FIRST))
    assert new_faces(until(lambda: worker.test_throw)) == [("blue", "3"), ("blue", "5")]
    worker.calibrate_for(0.01)
    until(lambda: not worker.status.calibrating)
    stage.show(drawn(SECOND))
    assert new_faces(worker.next_throw()) == [("blue", "2"), ("blue", "6")]


def test_a_damaged_profile_is_reported_and_set_aside_and_a_restored_one_is_picked_up(
    worker, stage, profile, blue_profile
):
    profile.write_bytes(b"not a zip")
    until(lambda: worker.status.warnings == (CameraWarning.PROFILE_UNREADABLE,))
    worker.ask(asks.LockCamera(True))
    assert profile.with_suffix(".profile.damaged").read_bytes() == b"not a zip"
    assert (worker.status.learnt, stage.settings) == (set(), {"exposure": 100})
    shutil.copy(blue_profile, profile)
    until(lambda: worker.status.learnt)
    assert stage.settings == {}


def test_a_photo_is_taught_only_once(worker, stage):
    stage.show(drawn(FIRST))
    worker.next_throw()
    photo = worker.ask(asks.TakePhoto("blue"))
    assert sorted(die.face for die in photo.dice) == ["3", "5"]
    lesson = asks.Teach(photo.id, "Moon Dice", ("Crater", None))
    worker.ask(lesson)
    with pytest.raises(WorkerError, match="Take it again"):
        worker.ask(lesson)
    assert worker.ask(asks.Summarise()).faces("moon-dice") == {"crater"}


PARENT = """
import sys, time
from pathlib import Path
import companion.app, companion.cli
from companion.demo.tray import DemoTray
from tests.vision.worker.watching import WatchedWorker
from vision.worker import calibration

tray = DemoTray(Path(sys.argv[1]), paced=False)
worker = WatchedWorker()
worker.watch(tray.open_camera, tray.profile)
worker.reaches()
worker.ask(calibration.Summarise()), worker.ask(calibration.CheckAim())
worker.ask(calibration.ReviewProfile())
print(worker.pid, *{"cv2", "numpy", "onnxruntime"} & set(sys.modules), flush=True)
time.sleep(600)
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_the_parent_loads_no_numpy_or_opencv_and_its_child_dies_when_it_is_killed(tmp_path, blue_profile):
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


def test_each_photo_of_a_folder_counts_once_however_often_the_worker_starts(tmp_path, profile):
    photos = tmp_path / "photos"
    photos.mkdir()
    for run, dice in enumerate([FIRST, SECOND]):
        cv2.imwrite(str(photos / f"{run}.jpg"), drawn(dice))
        with WatchedWorker() as worker:
            worker.watch(CameraSource(str(photos)), profile)
            assert new_faces(worker.next_throw()) == [(die.kind, die.face) for die in dice]
            worker.picture()  # by which time the photo has been noted
