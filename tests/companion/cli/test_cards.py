import shutil

import pytest
from click.testing import CliRunner

from companion.cli import main

HEADER = "id;name;level;sector;cost;station;deployed\n"
GOOD = HEADER + ";Nueva [b]España;1;7;3;2c;1c\nL1-01a;U.E.S. Ryumin 4713-C;1;1;4;2c;1c\n"


@pytest.fixture
def cards(tmp_path):
    return lambda *words: CliRunner().invoke(
        main, ["cards", *map(str, words), "--data", str(tmp_path / "data")]
    )


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(GOOD.encode("cp1252"))
    return path


def test_imported_cards_are_listed_and_exported(cards, sheet, tmp_path):
    assert cards("import", sheet).stdout == "Added: 1. Corrected: 1. Unchanged: 0.\n"
    assert "Nueva [b]España" in cards("list", "españa").stdout
    assert len(cards("export", "--mine").stdout.splitlines()) == 3
    cards("export", tmp_path / "all.csv")
    assert cards("import", tmp_path / "all.csv").stdout.startswith("Added: 0. Corrected: 0.")


def test_a_row_without_an_id_completes_the_card_of_that_name(cards, sheet):
    sheet.write_text("name,sector,cost,station,deployed\nU.E.S. Zartas 8740-A,7+,3,2c,1c\n", encoding="utf-8")
    assert cards("import", sheet).stdout == "Added: 0. Corrected: 1. Unchanged: 0.\n"
    assert (
        cards("export", "--mine").stdout.splitlines()[1]
        == "TP-01,ship,1,U.E.S. Zartas 8740-A,'7+,3,2c,1c,1,,"
    )


def test_a_bad_row_imports_nothing(cards, sheet):
    sheet.write_text(GOOD + ";Bad;1;7;three;2c;1c\n", encoding="utf-8")
    for verb in ("check", "import"):
        result = cards(verb, sheet)
        assert result.exit_code == 1
        assert "mine.csv: In row 4: The column “cost” says “three”" in result.stderr
    assert cards("list", "--mine").exit_code == 1


def test_rows_that_are_no_cards_are_listed(cards, sheet):
    sheet.write_text(GOOD + ";Total;;;7;;\n", encoding="utf-8")
    result = cards("import", sheet)
    assert result.stdout.startswith("Added: 1.")
    assert result.stderr.endswith("mine.csv: Skipped row 4, which is not a card: Total, 7\n")


def test_check_names_gaps_and_doubts_without_spoiling_the_story(cards):
    report = cards("check").stdout
    assert "TP-01 (U.E.S. Zartas 8740-A): lacks sector, cost, station" in report
    assert "cost may be 7-9" in report
    assert ("Abasheli" in report, "Abasheli" in cards("check", "--all").stdout) == (False, True)


def test_an_export_that_cannot_be_written_is_explained(cards, tmp_path):
    result = cards("export", tmp_path / "missing" / "cards.csv")
    assert result.exit_code == 1
    assert "cards.csv: No such file" in result.stderr


def test_a_box_goes_to_another_table_and_shows_nothing_locked(cards, sheet, tmp_path):
    sheet.write_text(GOOD + "TP-36;Secret;;3;20;once:6v;\n", encoding="utf-8")
    cards("import", sheet)
    cards("export", "--box", tmp_path / "box.json")
    shutil.rmtree(tmp_path / "data")

    preview = cards("check", tmp_path / "box.json").stdout
    assert "L1-01a (U.E.S. Ryumin 4713-C): would change cost '3' to '4'" in preview
    assert cards("import", tmp_path / "box.json").stdout == "Added: 1. Corrected: 2. Unchanged: 0.\n"
    assert "Secret" not in preview + cards("list", "--mine").stdout + cards("export").stdout
    assert "Secret" in cards("list", "--mine", "--all").stdout
