"""The files in `1/` were written by release 1.0. Never change them: every later release must open them."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.devices.settings import BUTTONS, CAMERA, STRIP
from companion.games.exobase import ExoBase
from companion.games.great_expanse import GreatExpanse
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.spreadsheet import read_sheet
from companion.table.commands import Actor, Redo, Undo
from companion.table.recovery.opening import open_table
from companion.table.seating import SEATING, Seating
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage.codes import Codes
from companion.table.storage.folder import DataFolder
from vision.calibration.profile_file import load_profile

SAMPLES = Path(__file__).with_name("1")
HOST = Actor("Amber")


@pytest.fixture(scope="module", params=["data folder", "backup"])
def old_folder(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("data")
    if request.param == "backup":
        restored = CliRunner().invoke(main, ["restore", str(SAMPLES / "backup.zip"), "--data", str(path)])
        assert restored.exit_code == 0, restored.output
    else:
        for name in ("table.db", "dice.profile"):
            shutil.copy(SAMPLES / name, path)
    return path


@pytest.fixture
def folder(old_folder, tmp_path):
    return DataFolder(shutil.copytree(old_folder, tmp_path / "data"))


@pytest.fixture
def table(folder):
    with open_table(folder) as table:
        yield table


def test_every_game_opens_with_its_whole_log(table):
    found = []
    for number, rules, _ in table.past_games():
        game = table.past_game(number)
        entries = game.log.latest(1000)
        views = [game.rules.view(game.log.state(entry.id), 0) for entry in entries if entry.move]
        found.append((rules, len(entries), len(views), game.status.turn, game.status.winners))
    assert found == [
        ("space-base", 52, 49, 8, ()),
        ("great-expanse", 3, 3, 1, ()),
        ("exobase", 41, 41, 5, ()),
        ("space-base", 146, 146, 30, (1,)),
    ]
    assert table.past_game(1).status.tallies[1] == {"credits": 4, "income": 4, "vp": 40, "tokens": 1}
    assert table.past_game(2).status.tallies[0]["health"] == 14
    assert table.past_game(3).status.tallies[0] == {"energy": 1, "gas": 1, "water": 1, "gravity": 1}


def test_rules_that_play_differently_have_raised_their_version(table):
    """Otherwise a correction would replay old turns to another result."""
    for number, _, _ in table.past_games():
        game = table.past_game(number)
        for entry in game.log.line(game.head.tip):
            if entry.move.parent and entry.move.rules_version == game.rules.version:
                command = game.rules.commands.validate_python(entry.move.command)
                step = game.rules.apply(game.log.state(entry.move.parent), command)
                assert step.state == game.log.state(entry.id)


def test_the_game_on_the_table_goes_on_from_its_open_question(table):
    game = table.snapshot.game
    [query] = game.tray.queries
    assert table.pictures.of("die-0").startswith(b"\xff\xd8")
    assert table.documents.load(SEATING, Seating).holders(game.rules.names) == [
        None,
        "0123456789abcdef",
        None,
    ]
    shows = {"kind": "blue", "face": "5"}
    table.submit({"type": "identify-die", "query": query.id, "die": "die-0", "shows": shows}, HOST)
    assert table.snapshot.game.state.turn.dice == (5, 2)
    table.submit(Undo(), HOST)
    assert table.snapshot.game.state == game.state
    table.submit(Redo(), HOST)
    assert table.snapshot.game.status.turn == 9


def test_libraries_settings_and_calibration_are_kept(table, folder):
    library, documents = table.library(SpaceBase), table.documents
    assert list(library.cards) == read_sheet((SAMPLES / "cards.csv").read_text("utf-8-sig")).cards
    assert [(card.name, card.reminder) for card in library.cards] == [("Our Tug", "Draw a card")]
    assert (library.tracks["2-3"].spaces, library.tracks["2-3"].at_end) == ((0, 1, 0, 0, 2), "restart")
    assert (library.campaign.story, library.preferences["Coral"]) == (11, "vp")
    assert len(table.library(ExoBase).figures) == 3
    assert [tile.name for tile in table.library(GreatExpanse).tiles] == ["First planet"]
    assert table.last_setup(SpaceBase).names == ("Amber", "Coral", "Teal")
    assert documents.load(TABLE_SETTINGS, TableSettings).anyone_answers
    assert (CAMERA.load(documents).mains_hz, BUTTONS.load(documents).end_turn) == (50, 17)
    assert STRIP.load(documents).seatings == {2: ("track", 0, 0, 1, 1, "nobody")}
    assert load_profile(folder.profile).faces == {"blue": ["1", "4"], "patrol": ["blank", "ship"]}


def test_printed_codes_stay_valid():
    codes = Codes.load(SAMPLES / "codes.json")
    assert (codes.join, codes.host) == ("SAMPLE", "SAMPLEHOST")
