import json

import pytest
from click.testing import CliRunner

from companion.cli import main

PLAIN = '{"dice": [1, 2], "active": false}'
EXAMPLE = {
    "mode": "shroom-doom",
    "players": 3,
    "active": True,
    "dice": [4, 6],
    "station": {"10": "L1-10b"},
    "deployed": {"6": ["L1-06c"]},
    "charges": {"L1-06c": 2},
    "overrun": [7],
    "green": ["right", "left-right"],
    "forecast": [4, 6],
}


@pytest.fixture
def rewards(tmp_path):
    def run(text, *options, encoding="utf-8"):
        path = tmp_path / "positions.jsonl"
        path.write_bytes(text.encode(encoding))
        return CliRunner().invoke(main, ["rewards", str(path), *options])

    return run


def option(take, credits=0, income=0, vp=0, sector_13=0, **marks):
    return {"take": take, "credits": credits, "income": income, "vp": vp, "sector_13": sector_13, **marks}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_line_of_options_for_each_position(rewards, encoding):
    result = rewards(f"{json.dumps(EXAMPLE)}\r\n\r\n{PLAIN}", encoding=encoding)
    assert [json.loads(line)["options"] for line in result.stdout.splitlines()] == [
        [
            option("separate", credits=2, sector_13=1),
            option("sum", income=1, sector_13=1, default=True),
            option("sum", credits=3, sector_13=1),
            option("sum", sector_13=2),
        ],
        [option("separate", default=True)],
    ]


def test_explain_adds_sectors_and_spending(rewards):
    last = json.loads(rewards(json.dumps(EXAMPLE), "--explain").stdout)["options"][-1]
    assert (last["sectors"][0][-1], len(last["spends"])) == (13, 2)


def test_a_starting_ship_may_be_stationed_and_deployed_at_once(rewards):
    lines = [
        json.dumps({"dice": [5, 6], "active": active, "deployed": {"11": ["S-11"]}})
        for active in (True, False)
    ]
    own, other = map(json.loads, rewards("\n".join(lines)).stdout.splitlines())
    assert (own["options"][1], other["options"]) == (
        option("sum", income=1, default=True),
        [option("sum", credits=4, default=True)],
    )


OTHERS = {"active": False}
DOOM = {"mode": "shroom-doom"}


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (  # a die's arrow reaches the other die's sector, which pays for each
            {"dice": [5, 6], "station": {"5": "L1-07a", "6": "L3-06b"}},
            [("separate", 1, 0, 6, 0), ("sum", 0, 1, 0, 0)],
        ),
        (  # an overrun sector breaks a chain
            {
                **DOOM,
                "dice": [3, 4],
                "station": {"7": "L1-07a", "8": "L1-08b", "9": "L1-09a"},
                "overrun": [8],
            },
            [("separate", 2, 0, 0, 0)],
        ),
        (  # and is no bar to deployed arrows
            {
                **DOOM,
                **OTHERS,
                "dice": [3, 4],
                "deployed": {"7": ["L1-07a"], "8": ["S-08"]},
                "overrun": [7, 8],
            },
            [("sum", 3, 0, 0, 0)],
        ),
        (  # a green die carries an arrow over a colony
            {**DOOM, "dice": [3, 4], "station": {"7": "L1-07a", "8": "C-08"}, "green": ["right"]},
            [("separate", 2, 0, 0, 0), ("sum", 1, 1, 0, 0)],
        ),
        (  # a deployed arrow leads into sector 13
            {"mode": "terra-proxima", **OTHERS, "dice": [6, 6], "deployed": {"12": ["L1-11b", "S-12"]}},
            [("sum", 5, 0, 0, 1)],
        ),
        (  # which a base game does not have
            {**OTHERS, "dice": [6, 6], "deployed": {"12": ["L1-11b", "S-12"]}, "forecast": [6]},
            [("sum", 5, 0, 0, 0)],
        ),
        (  # a forecast needs no paying sector, and counts once on doubles
            {**DOOM, **OTHERS, "dice": [2, 2], "forecast": [2, 5]},
            [("separate", 0, 0, 0, 1)],
        ),
        (  # a stationed shift works on another's turn, by 1 or 2
            {
                **OTHERS,
                "dice": [4, 5],
                "station": {"2": "L2-02c"},
                "charges": {"L2-02c": 1},
                "deployed": {"10": ["L1-10c"], "11": ["S-11"], "12": ["L3-12a"]},
            },
            [("separate", 0, 0, 0, 0), ("sum", 0, 0, 2, 0), ("sum", 4, 0, 0, 0)],
        ),
        (  # a shifted sum can be doubled, arrow and all
            {
                "dice": [5, 6],
                "station": {"1": "L1-01c", "5": None, "6": None, "8": "L2-08c", "12": "L1-12b"},
                "charges": {"L1-01c": 1, "L2-08c": 1},
            },
            [("sum", 0, 1, 0, 0), ("sum", 0, 1, 3, 0), ("sum", 0, 2, 0, 0), ("sum", 0, 2, 6, 0)],
        ),
        (  # what a charged ability would pay is not the roll's
            {"dice": [1, 2], "players": 4, "station": {"2": "L3-02a", "3": None}, "charges": {"L3-02a": 2}},
            [("separate", 1, 0, 0, 0)],
        ),
        ({"dice": [3.0, 4.0], "players": 3.0}, [("sum", 3, 0, 0, 0)]),
    ],
)
def test_positions_worked_by_hand(rewards, position, expected):
    options = json.loads(rewards(json.dumps({"active": True, **position})).stdout)["options"]
    assert sorted(tuple(each.values())[:5] for each in options) == expected


@pytest.mark.parametrize(
    ("standing", "take"),
    [
        ({}, "separate"),
        ({"last_roll": False}, "separate"),
        ({"last_roll": True}, "sum"),
        ({"rival_vp": 35}, "sum"),
    ],
)
def test_the_default_follows_the_state_of_the_game(rewards, standing, take):
    position = {"dice": [3, 4], "active": True, "station": {"3": "L3-03a", "7": "L1-07c"}, **standing}
    options = json.loads(rewards(json.dumps(position)).stdout)["options"]
    assert [each["take"] for each in options if "default" in each] == [take]


def test_an_empty_file_is_pointed_out(rewards):
    result = rewards("\n")
    assert (result.exit_code, result.stdout, "holds no position" in result.stderr) == (0, "", True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": [0, 7]}, "dice.0"),
        ({"dice": [1, 2, 3]}, "two dice, not 3"),
        ({"dice": [True, 2]}, "dice.0"),
        ({"dice": [1.5, 2]}, "dice.0"),
        ({"active": None}, "active: This is needed"),
        ({"mode": "chess"}, "mode"),
        ({"players": 8}, "players"),
        ({"station": {"13": "L1-01a"}}, "station.13"),
        ({"deployed": {"3": ["L9-99"]}}, "deployed.3: no card has the id 'L9-99'"),
        ({"deployed": {"3": "L1-01a"}}, "deployed.3"),
        ({"charges": {"L1-06c": 3}}, "L1-06c holds at most 2"),
        ({"charges": {"L1-01c": 1}}, "L1-01c is neither stationed nor deployed"),
        ({"green": ["up"]}, "green.0"),
        ({"last_roll": "yes"}, "last_roll"),
        ({"forcast": [1]}, "forcast: There is no such field"),
    ],
)
def test_a_bad_position_is_named_and_nothing_is_printed(rewards, change, cause):
    result = rewards(f"{PLAIN}\n{json.dumps(EXAMPLE | change)}\n")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert "positions.jsonl, line 2: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        ("[1]", "a JSON object"),
        ("[" * 100_000, "too deeply"),
        ('{"a": 1, "a": 2}', "twice"),
    ],
    ids=range(4),
)
def test_a_line_that_is_no_position_is_named(rewards, line, cause):
    result = rewards(line)
    assert result.exit_code == 1
    assert "line 1: " in result.stderr
    assert cause in result.stderr
