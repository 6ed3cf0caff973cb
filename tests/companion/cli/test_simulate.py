import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def simulate(game, players, games=1, seed=7, bots=None):
    options = {"--game": game, "--players": players, "--games": games, "--seed": seed, "--bots": bots}
    options = {name: value for name, value in options.items() if value}
    return CliRunner().invoke(main, ["simulate", *(str(word) for pair in options.items() for word in pair)])


@pytest.mark.parametrize(("game", "players"), [("base", 2), ("shroom-doom", 3), ("terra-proxima", 2)])
def test_a_line_for_each_game(game, players):
    lines = [json.loads(line) for line in simulate(game, players, games=2).stdout.splitlines()]
    assert len(lines) == 2
    for line in lines:
        assert line["turns"] > 1
        assert line["winners"]
        assert set(line["winners"]) <= set(range(players))


def test_the_seed_decides_the_games():
    first, again, other = (simulate("base", 2, seed=seed).stdout for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("game", "players", "cause"), [("base", 8, "base is for 2 to 7 players, not 8"), ("chess", 2, "'chess'")]
)
def test_an_impossible_game_is_explained(game, players, cause):
    result = simulate(game, players)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_each_seat_plays_at_its_level():
    assert simulate("base", None, bots="Simple, simple").stdout == simulate("base", 2).stdout
    for seat, bots in enumerate(["expert,simple", "simple,expert"]):
        lines = simulate("terra-proxima", None, games=2, bots=bots).stdout.splitlines()
        scores = [sum(json.loads(line)["tallies"][each]["vp"] for line in lines) for each in (seat, 1 - seat)]
        assert scores[0] > scores[1]


@pytest.mark.parametrize(
    ("game", "players", "bots", "cause"),
    [
        ("base", 3, "expert,simple", "give 3 levels, one for each seat, not 2"),
        ("base", 2, "expert,hard", "no level 'hard'. It has: simple, steady, expert"),
        ("exobase", None, "expert", "no level 'expert'"),
    ],
)
def test_wrong_levels_are_explained(game, players, bots, cause):
    result = simulate(game, players, bots=bots)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
