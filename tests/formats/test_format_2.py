"""The files in `2/` were written by release 2.0. Never change them: every later release must open them."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.devices.settings import CAMERA
from companion.games.space_base.model.commands import Overrun
from companion.games.space_base.views.ways import ways
from companion.table.commands import Actor
from companion.table.recovery.opening import open_table
from companion.table.seating import SEATING, Seating
from companion.table.storage.folder import DataFolder
from vision.calibration.profile_file import load_profile

SAMPLES = Path(__file__).with_name("2")
HOST = Actor("Host")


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


@pytest.fixture
def mid_turn(tmp_path):
    shutil.unpack_archive(SAMPLES / "mid-turn.zip", tmp_path / "mid-turn")
    with open_table(DataFolder(tmp_path / "mid-turn")) as table:
        yield table


def test_a_roll_that_was_open_can_be_taken_another_way(mid_turn):
    """6 and 4 were taken as 10, then by an arrow and two green dice to sector 13, for 3 VP."""
    mid_turn.resume(1)
    game = mid_turn.snapshot.game
    offered = ways(game.rules.context(game.state), 0, "1:roll").outcomes
    separately = next(each.command for each in offered if each.command.allocation.take == "separate")
    mid_turn.submit(separately, HOST)
    seat = mid_turn.snapshot.game.state.seats[0]
    assert (seat.goods[:3], seat.console.green) == ((2, 0, 0), ("right", "right"))


def test_throws_that_were_held_for_an_overrun_are_paid(mid_turn):
    """Red threw 3 and 4, Blue's Plutonium showed 2 VP, and Blue threw 1 and 2."""
    mid_turn.submit(Overrun(seat=1, turn=1, sector=7), HOST)
    state = mid_turn.snapshot.game.state
    assert (state.turn.number, [seat.goods[:3] for seat in state.seats]) == (2, [(2, 0, 0), (4, 0, 2)])
