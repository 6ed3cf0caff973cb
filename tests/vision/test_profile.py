import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.drawn_tray import examples, faces_of, photo
from vision.calibration import profile_file
from vision.calibration.profile import Profile, make_example
from vision.calibration.profile_file import NewerProfileError, ProfileError, load_profile, save_profile
from vision.classification.example import Origin
from vision.reader import Reader

VERSION_1 = Path(__file__).parents[1] / "formats" / "1" / "dice.profile"


def edited(path, edit):
    with zipfile.ZipFile(VERSION_1) as old, zipfile.ZipFile(path, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        index = json.loads(members["profile.json"])
        edit(index, members)
        for name, content in (members | {"profile.json": json.dumps(index)}).items():
            new.writestr(name, content)
    return path


def test_the_first_format_still_opens_and_reads():
    profile = load_profile(VERSION_1)
    assert profile.faces == {"blue": ["1", "4"], "patrol": ["blank", "ship"]}
    assert [example.origin for example in profile.examples] == ["calibration"] * 3 + ["correction"]
    assert profile.outline == ((0.03, 0.04), (0.97, 0.04), (0.97, 0.96), (0.03, 0.96))
    assert profile.zones == (((0, 0), (0.5, 0), (0.5, 1)),)
    assert profile.camera_lock == {"ExposureTime": 10000}
    faces = [("blue", "1"), ("blue", "4"), ("patrol", "ship")]
    assert faces_of(Reader(profile).read(photo(faces, seed=9))) == faces


def test_saving_loses_nothing(tmp_path):
    before = load_profile(VERSION_1).adding(*examples([("orange", "vp-2")], seed=1, source="ñ/../a.jpg"))
    save_profile(before, tmp_path / "new" / "table.profile")
    after = load_profile(tmp_path / "new" / "table.profile")
    np.testing.assert_equal([vars(each) for each in after.examples], [vars(each) for each in before.examples])
    np.testing.assert_equal(vars(replace(after, examples=())), vars(replace(before, examples=())))


def test_a_newer_profile_is_neither_read_nor_overwritten(tmp_path):
    path = edited(tmp_path / "next.profile", lambda index, _: index.update(version=2, examples="new"))
    content = path.read_bytes()
    for attempt in (load_profile, lambda path: save_profile(Profile(), path)):
        with pytest.raises(NewerProfileError, match=r"next\.profile.*Upgrade"):
            attempt(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "edit",
    [
        lambda index, _: index.pop("examples"),
        lambda index, _: index["examples"][0].update(box=[5, 5, 5, 5]),
        lambda index, _: index["examples"][0].update(id="lost"),
        lambda _, members: members.update({"empty.png": b"not a picture"}),
        lambda _, members: members.update({"empty.png": b""}),
    ],
)
def test_a_damaged_profile_is_named(tmp_path, edit):
    with pytest.raises(ProfileError, match=r"bad\.profile.*damaged"):
        load_profile(edited(tmp_path / "bad.profile", edit))


@pytest.mark.parametrize("length", [0, 100, 20000])
def test_a_truncated_profile_is_named(tmp_path, length):
    (tmp_path / "cut.profile").write_bytes(VERSION_1.read_bytes()[:length])
    with pytest.raises(ProfileError, match=r"cut\.profile"):
        load_profile(tmp_path / "cut.profile")


def test_a_full_disk_leaves_the_old_profile(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "table.profile"
    path.write_bytes(VERSION_1.read_bytes())
    monkeypatch.setattr(profile_file.os, "fsync", full)
    with pytest.raises(ProfileError, match="No space"):
        save_profile(Profile(), path)
    assert path.read_bytes() == VERSION_1.read_bytes()
    assert list(tmp_path.iterdir()) == [path]


def test_a_profile_is_saved_though_windows_holds_the_file_for_a_moment(tmp_path, briefly_held_files):
    (path := tmp_path / "table.profile").write_bytes(VERSION_1.read_bytes())
    save_profile(Profile(), path)
    assert (load_profile(path).examples, list(tmp_path.iterdir())) == ((), [path])


def test_old_corrections_make_way_but_calibration_stays():
    frame = np.zeros((100, 100, 3), np.uint8)
    origins = [Origin.CALIBRATION] + [Origin.CORRECTION] * 10
    added = [make_example(frame, (10, 10, 50, 50), "blue", "1", origin) for origin in origins]
    assert list(Profile().adding(*added).examples) == added[:1] + added[3:]
