import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def simulate(game, players, games=1, seed=7):
    options = {"--game": game, "--players": players, "--games": games, "--seed": seed}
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
