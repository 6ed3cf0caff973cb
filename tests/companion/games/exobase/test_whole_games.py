import json
from contextlib import suppress
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli import main
from companion.games.bots import next_commands, play_out
from companion.games.exobase import ExoBase, commands
from companion.games.exobase.state import ExoBaseConfig, ExoBaseLibrary, ExoBaseState
from companion.games.messages import RefusalError


def practice(rng, **changes):
    return ExoBase(
        ExoBase.build_config(ExoBase.practice("exobase", ["Solo"], rng).replace(**changes), ExoBaseLibrary())
    )


def assert_sound(rules, state):
    colony, view = rules.colony(state), rules.view(state, 0)
    assert all(0 <= held <= view.capacity for held in state.storage.values())
    assert all(0 <= pawn.health <= 4 for pawn in state.pawns)
    assert colony.bank >= 0 or view.question or colony.over
    spaces = [pawn.space for pawn in state.pawns if pawn.space]
    assert len(spaces) == len(set(spaces))
    assert all(site.name in colony.site(door).doors for site in state.sites for door in site.doors)
    assert not {site.name for site in state.sites} & set(state.tucked)
    assert ExoBaseState.model_validate_json(state.model_dump_json()) == state


@pytest.mark.parametrize("hardcore", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_a_bots_game_stays_sound_and_replays_from_its_stored_form(seed, hardcore):
    rules = practice(Random(seed), hardcore=hardcore)
    stored = ExoBase(ExoBaseConfig.model_validate_json(rules.config.model_dump_json()))
    replayed, requests = stored.start(), []
    for command, state in play_out(rules, Random(seed)):
        assert_sound(rules, state)
        step = stored.apply(replayed, stored.commands.validate_json(command.model_dump_json()))
        replayed = step.state
        assert replayed == state
        assert all(map(str, step.notes))
        assert step.notes
        requests += [command.key] if command.key else []
    assert len(requests) == len(set(requests)) > 0


def meddling(view, rng):
    state = view.state
    counter, of = rng.choice(list(view.dials))
    return rng.choice(
        [
            *[commands.AdjustColony(counter=counter, of=of, by=rng.choice([-2, -1, 1, 2]))] * 4,
            commands.Recall(turn=state.turn, founder=rng.choice(state.pawns).name),
            commands.Power(name=rng.choice(state.sites).name),
            commands.ForgetFigures(figures=rng.choice(sorted(view.cards.known))),
            commands.Skip(turn=state.turn, pending=state.agenda[0].type if state.agenda else "none"),
        ]
    )


@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_no_meddling_by_hand_can_trap_a_game(seed):
    rng = Random(seed)
    rules = practice(rng)
    bot, state = rules.bot(rng), rules.start()
    for move in range(2000):
        if rules.status(state).over:
            break
        before = state
        if move < 100 and rng.random() < 0.4:
            with suppress(RefusalError):
                state = rules.apply(state, meddling(rules.view(state, 0), rng)).state
        else:
            state = rules.apply(state, next_commands(rules, bot, state)[0]).state
        assert_sound(rules, state)
        assert state.turn >= before.turn
    assert rules.status(state).over


def test_simulate_wins_some_and_loses_some_on_a_set_named_as_ours():
    arguments = ["simulate", "--game", "exobase", "--players", "1", "--games", "8", "--seed", "1"]
    output = CliRunner().invoke(main, arguments).stdout
    games = [json.loads(line) for line in output.splitlines()]
    assert len(games) == 8
    assert {tuple(game["winners"]) for game in games} == {(), (0,)}
    assert all("Proxima practice set" in game["cards"] and game["turns"] > 1 for game in games)
    assert CliRunner().invoke(main, arguments).stdout == output
