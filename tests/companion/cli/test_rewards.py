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


def option(take, credits=0, income=0, vp=0, sector_13=0):
    return {"take": take, "credits": credits, "income": income, "vp": vp, "sector_13": sector_13}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_line_of_options_for_each_position(rewards, encoding):
    result = rewards(f"{json.dumps(EXAMPLE)}\r\n\r\n{PLAIN}", encoding=encoding)
    assert [json.loads(line)["options"] for line in result.stdout.splitlines()] == [
        [
            option("separate", credits=2, sector_13=1),
            option("sum", income=1, sector_13=1),
            option("sum", credits=3, sector_13=1),
            option("sum", sector_13=2),
        ],
        [option("separate")],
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
    assert (own["options"][1], other["options"]) == (option("sum", income=1), [option("sum", credits=4)])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": [0, 7]}, "dice.0"),
        ({"dice": [1, 2, 3]}, "two dice, not 3"),
        ({"dice": [True, 2]}, "dice.0"),
        ({"active": None}, "active: field required"),
        ({"mode": "chess"}, "mode"),
        ({"players": 8}, "players"),
        ({"station": {"13": "L1-01a"}}, "station.13"),
        ({"deployed": {"3": ["L9-99"]}}, "deployed.3: no card has the id 'L9-99'"),
        ({"deployed": {"3": "L1-01a"}}, "deployed.3"),
        ({"charges": {"L1-06c": 3}}, "L1-06c holds at most 2"),
        ({"charges": {"L1-01c": 1}}, "L1-01c is neither stationed nor deployed"),
        ({"green": ["up"]}, "green.0"),
        ({"forcast": [1]}, "forcast: no such field"),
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
