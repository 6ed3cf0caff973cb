"""The files in `2/` were written by release 2.0. Never change them: every later release must open them."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.devices.settings import CAMERA
from companion.table.recovery.opening import open_table
from companion.table.seating import SEATING, Seating
from companion.table.storage.folder import DataFolder
from vision.calibration.profile_file import load_profile

SAMPLES = Path(__file__).with_name("2")


@pytest.fixture(params=["data folder", "automatic backup"])
def folder(request, tmp_path):
    shutil.unpack_archive(SAMPLES / "games.zip", tmp_path / "data")
    if request.param == "data folder":
        return DataFolder(tmp_path / "data")
    [backup] = (tmp_path / "data/backups").glob("*.zip")
    restored = CliRunner().invoke(main, ["restore", str(backup), "--data", str(tmp_path / "restored")])
    assert restored.exit_code == 0, restored.output
    return DataFolder(tmp_path / "restored")


def test_games_seats_settings_and_learnt_dice_are_kept(folder):
    with open_table(folder) as table:
        assert [number for number, _, _ in table.past_games()] == [5, 4, 3, 2, 1]
        seating = table.documents.load(SEATING, Seating)
        assert seating.holders(table.snapshot.game.rules.names) == ["0123456789abcdef", None]
        assert CAMERA.load(table.documents).source == "usb-Sample_Camera-video-index0"
    assert [each.origin for each in load_profile(folder.profile).examples] == [
        "calibration",
        "correction",
        "play",
    ]
