"""Importing a box file or a spreadsheet."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.spreadsheet import MOST_ROWS, FileError, write_cards
from companion.games.space_base.library.box import LARGEST_FILE, read_import, write_box
from companion.games.space_base.model.saga import Campaign
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.model.track import Track
from tests.companion.games.space_base.playing import card

HEADER = "name,sector,cost,station,deployed\n"
EMPTY = SpaceBaseLibrary()
SAMPLES = Path(__file__).parents[4] / "formats"


def slot(number, station, deployed="", **fields):
    listed = EMPTY.all_cards[f"TP-{number:02}"]
    given = {"sector": 4, "cost": 3, "level": int(listed.is_ship), "doubt": "", **fields}
    return Card.model_validate(listed.model_dump() | given | {"station": station, "deployed": deployed})


THEIRS = SpaceBaseLibrary(
    cards=(
        slot(2, "2c up", "1v"),
        slot(7, "3c", "down"),
        slot(35, "once:4v ongoing:setdie", story=1),
        card("Tuner", "[1 green: modifydie]", "1c"),
    ),
    tracks={"4-5": Track(spaces=(0, 1, 0, 2))},
    campaign=Campaign(story=12),
)


def imported(data, library=EMPTY, **options):
    return read_import(data if isinstance(data, bytes) else data.encode(), library).applied_to(
        library, **options
    )


def test_a_box_carries_cards_and_tracks_but_not_the_story():
    ours = imported(write_box(THEIRS))
    assert (ours.tracks, ours.campaign, len(ours.cards)) == (THEIRS.tracks, Campaign(), 4)
    assert [each.id for each in ours.revealed_cards if each in ours.cards] == ["TP-02", "TP-07"]
    assert read_import(write_box(THEIRS), ours).updates == []


def test_the_preview_marks_what_is_locked():
    changes = read_import(write_box(THEIRS), EMPTY)
    assert [update.locked for update in changes.updates] == [False, False, True, True, True]


def test_what_we_entered_can_be_kept():
    ours = SpaceBaseLibrary(cards=(slot(7, "9c"),), tracks={"4-5": Track(spaces=(3,))})
    kept = imported(write_box(THEIRS), ours, keep_own=True)
    assert (kept.all_cards["TP-07"], kept.tracks, len(kept.cards)) == (*ours.cards, ours.tracks, 4)
    assert str(imported(write_box(THEIRS), ours).all_cards["TP-07"].station) == "3c"


def test_two_tables_ids_for_their_own_cards_do_not_clash():
    ours = SpaceBaseLibrary(cards=(card("Barge", "1c", id="ours"), card("Tug", "1c", id="A")))
    theirs = SpaceBaseLibrary(cards=(card("Barge", "2c", id="theirs"), card("Skiff", "3c", id="A")))
    merged = imported(write_box(theirs), ours)
    assert {each.id: str(each.station) for each in merged.cards} == {"ours": "2c", "A": "1c", "Skiff": "3c"}


def test_the_stored_sample_still_imports():
    library = imported((SAMPLES / "2" / "box.json").read_bytes())
    assert (str(library.all_cards["TP-02"].station), library.tracks) == ("2c up", THEIRS.tracks)


@pytest.mark.parametrize(
    ("data", "because"),
    [
        (write_box(THEIRS)[:-40], "cut short"),
        (b'{"cards": []}', "not a box file"),
        (b'{"box": "space-base", "version": 2}', "later release"),
        (write_box(THEIRS).replace(b"2c up", b"warp"), "Card 1 in this box file is damaged"),
        (b'{"box": "space-base", "version": "one"}', "This box file is damaged"),
        (json.dumps({"box": "space-base", "version": 1, "cards": [0] * (MOST_ROWS + 1)}), "at most 1000"),
        (HEADER + "".join(f"Ship {number},1,1,1c,1c\n" for number in range(MOST_ROWS + 1)), "at most 1000"),
        (b" " * (LARGEST_FILE + 1), "larger than 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(data, because):
    with pytest.raises(FileError, match=because):
        imported(data)


@pytest.mark.parametrize("name", ["Worlorn", "worlorn 7423-b", "#2"])
def test_a_row_fills_the_card_that_we_display_under_its_name(name):
    (filled,) = imported(f"{HEADER}{name},4,3,2c up,1v\n").cards
    assert filled == THEIRS.cards[0]


def test_an_ambiguous_row_is_named():
    twins = EMPTY.with_cards([card("U.E.S. Worlorn 1111-A", "1c")])
    with pytest.raises(FileError, match="row 2: More than one card is called Worlorn"):
        imported(f"{HEADER}Worlorn,4,3,2c,1v\n", twins)


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{HEADER}Tug,4,3,2c,1v\n```\n",
        f"{HEADER}Tug,4,3,2c,1v\n~~~,,,,\n",
        "|name|sector|cost|station|deployed|\n|---|:--:|---|---|---|\n|Tug|4|3|2c|1v|\n",
    ],
)
def test_markdown_is_not_a_card(text):
    assert [each.name for each in imported(text).cards] == ["Tug"]


def test_blank_cells_and_an_earlier_export_wipe_nothing():
    assert imported(f"{HEADER}Worlorn,,,,\nTuner,,,,\n", THEIRS) == THEIRS
    assert imported(write_cards(EMPTY.all_cards.values()), THEIRS) == THEIRS


def test_the_first_releases_ids_stand_even_beside_a_slot_of_the_same_name():
    old = "id,name,sector,cost,station,deployed\nTP-05,U.E.S. Nezu 5051-A,,,,\n"
    old += "UES-Nezu-5051-A,U.E.S. Nezu 5051-A,4,3,2c,1v\n"
    assert [each.id for each in imported(old).cards] == ["UES-Nezu-5051-A"]


def test_an_emptied_reminder_is_kept():
    ours = EMPTY.with_cards([card("Tug", "1c", reminder="Draw a card")])
    assert imported(HEADER.replace("\n", ",reminder\n") + "Tug,,,1c,,\n", ours) == ours


def test_a_row_with_a_later_storys_icon_is_locked_whether_it_is_new_or_a_correction():
    row = f"{HEADER}Tuner,4,3,[1 green: modifydie],1c\n"
    for before in (EMPTY, EMPTY.with_cards([card("Tuner", "1c")])):
        assert [each.story for each in imported(row, before).cards] == [2]


TEXTS = (
    "007",
    "1/2",
    "May 5",
    "true",
    "(5)",
    "5%",
    "1e5",
    "3 pm",
    "$5",
    "12:30",
    "'007",
    "=1+1",
    "Two  spaces",
)
AWKWARD = EMPTY.with_cards(
    [
        *(card(text, "1p", "2v", id=f"{place:03}", reminder=text) for place, text in enumerate(TEXTS)),
        card("Señal", "[1 green: modifydie]", "1c", sector=7, variable=True, story=2),
    ]
)


def test_awkward_text_comes_back_from_an_export():
    assert imported(write_cards(AWKWARD.cards)) == AWKWARD


@pytest.mark.slow
@pytest.mark.parametrize("language", [1033, 3082], ids=["English", "Spanish"])
def test_the_same_cards_come_back_from_libreoffice(tmp_path, language):
    if not shutil.which("soffice"):
        if os.name != "posix" or os.geteuid() or not shutil.which("apt-get"):
            pytest.skip("Install LibreOffice Calc to run this.")
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(
            ["apt-get", "install", "-qq", "--no-install-recommends", "libreoffice-calc-nogui"], check=True
        )
    exported = tmp_path / "cards.csv"
    exported.write_bytes(write_cards(AWKWARD.all_cards.values()))
    subprocess.run(
        [
            *("soffice", "--headless", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"),
            f"--infilter=CSV:44,34,76,1,,{language},false,true",  # it looks for dates, as Excel does
            *(
                "--convert-to",
                "csv:Text - txt - csv (StarCalc):44,34,76",
                "--outdir",
                tmp_path / "saved",
                exported,
            ),
        ],
        check=True,
    )
    assert imported((tmp_path / "saved" / "cards.csv").read_bytes()) == AWKWARD
