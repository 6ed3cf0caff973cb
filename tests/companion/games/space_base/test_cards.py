"""The card table, its notation and its spreadsheets."""

import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from companion.games.messages import Message
from companion.games.space_base.cards.catalogue import base_cards, built_in_cards, practice_cards
from companion.games.space_base.cards.decoding import decode
from companion.games.space_base.cards.doubts import doubt_of
from companion.games.space_base.cards.effects import ICONS_FOR, Icon
from companion.games.space_base.cards.side import Side
from companion.games.space_base.cards.spreadsheet import FileError, read_sheet, write_cards
from companion.games.space_base.model import words
from companion.games.space_base.model.setup import SpaceBaseLibrary
from tests.companion.games.space_base.brute_force import ROWS
from tests.companion.games.space_base.playing import card

SHEET = "name,level,sector,cost,station,deployed\nChrétien II,1,7+,3,2c right,[2L green: shift+1]\n"
EXPECTED = [card("Chrétien II", "2c right", "[2L green: shift+1]", sector=7, variable=True, cost=3)]


def read_cards(data, library=()):
    return read_sheet(decode(data), library).cards


def test_the_base_game_has_its_156_complete_cards():
    counts = Counter((each.kind, each.level) for each in base_cards().values())
    assert counts == {("start", 0): 12, ("ship", 1): 48, ("ship", 2): 48, ("ship", 3): 36, ("colony", 0): 12}
    assert not any(each.missing for each in base_cards().values())
    assert all(str(each.station) == ROWS[each.id]["station"] for each in base_cards().values())


def test_no_expansion_card_passes_for_complete():
    assert all(each.missing for each in built_in_cards().values() if each.id not in base_cards())


def test_a_side_is_the_same_from_fields_as_from_notation():
    fields = {
        "rewards": [{"icon": "credits", "amount": "3", "level": 2}],
        "ability": {
            "squares": [4, 3],
            "linked": True,
            "colour": "blue",
            "effects": [{"icon": "swap", "low": 4, "high": 9}],
        },
    }
    assert Side.model_validate(fields) == Side.model_validate("3C [4 / 3l Blue: SWAP4-9]")
    assert (
        str(words.side(Side.model_validate(fields)))
        == "+3 credits, 4/3 linked squares, on your turn: swap sectors 4 and 9"
    )


def test_every_icon_has_a_place_and_a_name():
    assert {icon for icons in ICONS_FOR.values() for icon in icons} == set(Icon)
    assert len({str(words.icon(icon)) for icon in Icon}) == len(Icon)


@pytest.mark.parametrize(
    "notation",
    [
        "3x",
        "0c",
        "shift+1",
        "[1 blue: left]",
        "[1 pink: 1c]",
        "[1 blue: 1c] [1 red: 1c]",
        "[1 blue: swap9-4]",
        "[1 green: double win]",
    ],
)
def test_what_the_engine_could_not_run_is_refused(notation):
    with pytest.raises(ValidationError):
        Side.model_validate(notation)


def test_every_card_survives_export_and_import():
    cards = [*built_in_cards().values(), *practice_cards()]
    assert read_cards(write_cards(cards)) == cards


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", "'=x", "'plain", 'a "b"; c, d'])
def test_no_exported_cell_is_a_formula_and_the_text_comes_back(text):
    cards = [card(text, "1c", id="X", reminder=text)]
    assert not any(f",{start}" in write_cards(cards).decode() for start in "=+-@")
    assert read_cards(write_cards(cards)) == cards


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        SHEET.replace("\n", "\r").encode("mac-roman"),
        ("sep=;\n" + SHEET.replace(",", ";")).encode(),
        (
            "My cards,,,\n,,,\n"
            + SHEET.replace("name,level", " NAME ,Level").replace("2c right", "2C RIGHT")
            + ",,,\n"
        ).encode(),
        unicodedata.normalize("NFD", SHEET).encode(),
        SHEET.replace(",", ";").replace(";3;", ";3,00E+00;").encode(),
        SHEET.replace(",3,", ",3.0,").replace("\n", ",\r").encode(),
    ],
)
def test_csv_is_read_as_spreadsheets_save_it(saved):
    assert read_cards(saved) == EXPECTED


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
@pytest.mark.parametrize("name", ["Núñez", "Müller", "Étoile filante", "São Paulo", "Halley’s Comet"])
def test_one_accent_in_a_long_sheet_tells_a_mac_from_windows(name, encoding):
    sheet = (
        "name,level,sector,cost,station,deployed\n" + "Tug,1,4,3,2c right,1v\n" * 40 + f"{name},1,4,3,2c,1v\n"
    )
    assert decode(sheet.encode(encoding)) == sheet


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from(",\t\n"))),
    st.sampled_from([("", "utf-8"), *(("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be"))]),
)
def test_unicode_is_read_exactly(cells, saved_as):
    text, (mark, encoding) = ",".join(["name", *cells]), saved_as
    assert decode((mark + text).encode(encoding)) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    "row",
    [
        "Level 2 ships,,,,,",
        "Colonies",
        "Total,,,8,,",
        "TOTAL:,2,11,8,2,2",
        ",,,8,,",
        "* Costs are from the second printing, so check them",
        ",,,,,See the rulebook",
    ],
)
def test_a_heading_a_total_or_a_footnote_is_skipped_and_listed(row):
    sheet = read_sheet(f"{SHEET}{row}\n")
    assert sheet.cards == EXPECTED
    assert [(number, text[:5]) for number, text in sheet.skipped] == [(3, row.strip(",")[:5])]


@pytest.mark.parametrize("row", ["Tug,,4,,,", "Tug,,,,1c,", "Total,1,4,3,1c,1c"])
def test_a_card_that_is_only_partly_known_is_not_skipped(row):
    assert len(read_sheet(f"{SHEET}{row}\n").cards) == 2


@pytest.mark.parametrize(
    ("saved", "because"),
    [
        (SHEET + "Other,1,14,3,1c,1c\n", "row 3: .*sector.*14.* 12"),
        (SHEET + "Other,1,4,3.5,1c,1c\n", "row 3: .*cost.*whole number"),
        (SHEET + "Other,1,4,3+,1c,1c\n", "row 3: .*cost.*whole number"),
        (SHEET + "\nOther,1,4,3,warp,1c\n", "row 4: .*station.*“warp” is no effect"),
        (SHEET + "Other,1,4,3,1c,1c,1c\n", "row 3: It has more cells"),
        (SHEET + ",1,4,3,1c,1c\n", "row 3: It needs a name or an id"),
        (SHEET + "chrétien ii,1,4,3,1c,1c\n", "row 3: It is the same card as row 2"),
        (SHEET + 'Other,1,4,3,1c,"1c\nMore,1,4,3,1c,1c\n', "row 3"),
        (
            SHEET.replace("deployed", "deployed,reminder") + 'A,1,4,3,1c,1c,"Sing\nB,1,4,3,1c,1c\n',
            "row 3: .* quotes",
        ),
        (SHEET.replace("name", "ship"), "row 1: The header lacks name"),
        (SHEET.replace("cost", "price"), "row 1: The header lacks cost"),
        ("", "no header row"),
        ("PK\x03\x04", "not CSV"),
    ],
)
def test_a_bad_row_is_named(saved, because):
    with pytest.raises(FileError, match=because):
        read_cards(saved.encode())


def test_the_library_keeps_only_what_differs_and_can_forget_it():
    ours = base_cards()["L1-01a"]
    library = SpaceBaseLibrary().with_cards([base_cards()["L1-01b"], ours.replace(id="l1-01A", cost=4)])
    assert library.cards == (ours.replace(cost=4),)
    assert library.without_card("L1-01a").all_cards["L1-01a"] == ours


@pytest.mark.parametrize("key", ["id", "name"])
def test_a_correction_keeps_the_kind_and_story_card_that_its_row_leaves_out(key):
    row = {"id": "tp-33,U.E.C. Abasheli 95-A", "name": ",U.E.C. Abasheli 95-A"}[key]
    sheet = f"id,name,sector,cost,station,deployed\n{row},3,18,once:4v,\n"
    (read,) = read_cards(sheet.encode(), built_in_cards().values())
    assert (read.id, read.kind, read.story, read.cost, read.doubt) == ("TP-33", "colony", 3, 18, "")


def test_every_discovery_card_has_a_slot_that_its_story_card_gates():
    slots = [each for each in built_in_cards().values() if each.number]
    assert [each.id for each in slots] == [f"TP-{number:02}" for number in range(1, 85)]
    assert Counter((each.story, each.kind) for each in slots) == {
        (1, "ship"): 16,
        (2, "ship"): 16,
        (3, "colony"): 6,
        (5, "colony"): 6,
        (5, "ship"): 16,
        (11, "upgrade"): 24,
    }


def test_each_of_our_doubts_has_a_sentence():
    doubtful = [each for each in built_in_cards().values() if each.doubt]
    assert doubtful
    assert all(isinstance(doubt_of(each), Message) for each in doubtful)
    assert doubt_of(card("Tug", doubt="100% sure?")) == "100% sure?"
