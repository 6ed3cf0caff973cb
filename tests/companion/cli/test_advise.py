import json

import pytest
from click.testing import CliRunner

from companion.cli import main

COLONIES = [f"C-{sector:02}" for sector in range(1, 13)]


def run(*positions):
    return CliRunner().invoke(main, ["advise", "-"], "\n".join(map(json.dumps, positions)))


def advised(**position):
    ranking = json.loads(run(position).stdout)["ranking"]
    values = [entry["value"] for entry in ranking]
    assert values == sorted(values, reverse=True)
    return [entry["card"] for entry in ranking]


def test_it_ranks_passing_and_each_card_that_can_be_bought_once():
    shipyard = ["L1-04a", "L1-04a", "L2-03a", "L2-01b", "L1-05d", "L1-06d", "P-03", "P-14"]
    cards = advised(credits=7, income=2, shipyard=shipyard, overrun=[5], station={"6": "C-06", "4": "L1-04a"})
    assert sorted(cards, key=str) == ["L1-04a", "L2-03a", None, "P-03"]
    assert set(advised(mode="terra-proxima", income=1, shipyard=["P-14", "P-15"])) == {"P-14", None}
    assert advised(shipyard=[]) == [None]


@pytest.mark.parametrize("players", [2, 4, 7])
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("L2-03a", "L1-03b"),
        ("L3-04a", "L2-04a"),
        ("L3-05b", "L2-05b"),
        ("L2-10a", "L1-10a"),
        ("L3-07a", "L2-07b"),
    ],
)
def test_a_card_that_pays_more_in_the_same_sector_ranks_higher(better, worse, players):
    cards = advised(credits=14, players=players, shipyard=[worse, better])
    assert cards.index(better) < cards.index(worse)


def test_it_builds_early_and_scores_late():
    shipyard = ["L3-04a", "C-02"]
    assert advised(credits=12, shipyard=shipyard)[0] == "L3-04a"
    assert advised(credits=12, vp=37, rival_vp=38, shipyard=shipyard)[0] == "C-02"


def test_it_does_not_throw_a_fortune_away_on_a_trifle():
    assert advised(credits=13, shipyard=["L1-01b", "L3-07a", "L3-04b"])[0] is None


@pytest.mark.parametrize("rival_vp", [0, 33, 60])
def test_the_last_purchase_goes_by_vp_alone(rival_vp):
    cards = advised(credits=16, vp=30, rival_vp=rival_vp, last_turn=True, shipyard=["L3-07a", *COLONIES])
    assert cards == ["C-03", "C-02", "C-01", None, "L3-07a"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"shipyard": ["L9-01"]}, "shipyard: no card has the id 'L9-01'"),
        ({"shipyard": ["S-01"]}, "shipyard: S-01 is a starting ship"),
        ({}, "shipyard: This is needed"),
        ({"shipyard": [], "dice": [1, 2]}, "dice: There is no such field"),
        ({"shipyard": [], "income": -1}, "income: The least is 0"),
        ({"shipyard": [], "charges": {"L1-01c": 1}}, "charges: L1-01c is neither stationed nor deployed"),
    ],
)
def test_a_bad_position_gets_its_line_and_cause(fields, cause):
    result = run({"shipyard": []}, fields)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"line 2: {cause}" in result.stderr
