"""What must hold in any game."""

import os
from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from companion.games.bots import play_out
from companion.games.messages import RefusalError
from companion.games.space_base import SpaceBase
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.dice import supply
from companion.games.space_base.model.setup import SpaceBaseConfig, SpaceBaseLibrary
from companion.games.space_base.model.state import SpaceBaseState
from companion.table.commands import Actor, Redo, Undo
from companion.table.history.transaction import Transaction
from tests.companion.games.space_base.monkey import Monkey, buttons
from tests.companion.games.space_base.playing import NAMES

HOST = Actor("Host")
SEEDS = range(int(os.environ.get("MONKEY_GAMES", "5")))


def practice(variant, players, rng):
    return SpaceBase(
        SpaceBase.build_config(SpaceBase.practice(variant, NAMES[:players], rng), SpaceBaseLibrary())
    )


def assert_possible(rules, state):
    cards = {card.id: card for card in (*rules.config.cards, *state.cards)}
    held = Counter()
    for seat in state.seats:
        console = seat.console
        own = [card for card, _ in console.placed()]
        held.update(card for card in own if not card.startswith("S-"))
        assert min(seat.goods) >= 0
        assert len(own) == len(set(own))
        assert not console.overrun.keys() & console.station.keys()
        assert all(
            0 < n <= console.capacity(card, cards, len(state.seats)) for card, n in console.cubes.items()
        )
        assert not Counter(console.green) - Counter(die.face for die in seat.dice)
        assert not (console.forecast and seat.cube_slots) or len(console.forecast) + len(seat.cube_slots) == 4
        assert len({entry.id for entry in seat.receipts}) == len(seat.receipts)
        assert len({task.id for task in seat.tasks}) == len(seat.tasks)
    assert set(held.values()) <= {1}
    assert all(0 <= row <= 6 for row in state.patrol)


def cards_held(seat):
    return len(list(seat.console.placed())) + len(seat.console.overrun)


@pytest.mark.parametrize(
    ("variant", "players"),
    [
        *(("base", players) for players in (2, 4, 7)),
        *(("shroom-doom", players) for players in (2, 3, 5, 7)),
        *(("terra-proxima", players) for players in (3, 4, 6)),
    ],
)
def test_bots_finish_a_game_and_conserve_cards_and_dice(variant, players):
    rng = Random(f"{variant}/{players}")
    rules = practice(variant, players, rng)
    before = rules.start()
    for command, state in play_out(rules, rng):
        assert_possible(rules, state)
        owned = Counter(die for seat in state.seats for die in seat.dice)
        assert not owned - Counter(supply(rules.context(state).rules))
        gained = [
            cards_held(new) - cards_held(old) for old, new in zip(before.seats, state.seats, strict=True)
        ]
        if state.turn.number == before.turn.number > 0 and not state.winners:
            assert sum(gained) == isinstance(command, c.Buy | c.Overrun)
        before = state
    top = max(seat.goods.vp for seat in state.seats)
    assert isinstance(command, c.Use) or [state.seats[seat].goods.vp for seat in state.winners] == [top]
    assert isinstance(command, c.Use) or state.turn.number % players == 0


def after(play, *commands):
    transaction = Transaction(play.now.log, play.now.recent[0], play.state, HOST)
    for command in commands:
        transaction.play(command)
    return transaction.state


def wander(table, seed, steps):
    """Each state of a game played by a monkey. Whatever a view offers must be accepted."""
    monkey = Monkey(table, seed)
    play, rng = monkey.play, monkey.rng
    for _ in range(steps):
        seat, luck = rng.randrange(len(play.state.seats)), rng.random()
        if luck < 0.3:
            with suppress(RefusalError):
                play.do(monkey.meddle(seat))
        elif luck < 0.45 and (roll := monkey.roll()):
            play.do(roll)
        elif offered := monkey.offered(seat):
            sort = rng.choice(sorted({command.type for command in offered}))
            play.do(rng.choice([command for command in offered if command.type == sort]))
        yield play


@pytest.mark.parametrize("seed", SEEDS)
def test_every_button_works_and_every_state_is_possible_and_saves_exactly(table, seed):
    for play in wander(table, seed, 150):
        assert_possible(play.rules, play.state)
        assert SpaceBaseState.model_validate_json(play.state.model_dump_json()) == play.state
        assert play.now.recent[0].notes


@pytest.mark.parametrize("seed", SEEDS)
def test_different_seats_answers_commute(table, seed):
    rng = Random(seed)
    own_business = (c.Take, c.Collect, c.Overrun, c.Prefer, c.Forecast, c.Answer)
    for play in wander(table, seed, 80):
        answers = []
        for seat in rng.sample(range(len(play.state.seats)), 2) if play.turn else ():
            offered = [command for command in buttons(play.me(seat)) if isinstance(command, own_business)]
            pressing = [command for command in offered if not isinstance(command, c.Prefer)]
            answers += rng.sample(pressing or offered, 1) if not play.state.winners else []
        for first, second in combinations(answers, 2):
            assert after(play, first, second) == after(play, second, first)


@pytest.mark.parametrize("variant", SpaceBase.variants)
def test_a_saved_kit_replays_to_the_same_states(variant):
    rng = Random(variant)
    rules = practice(variant, 3, rng)
    loaded = SpaceBase(SpaceBaseConfig.model_validate_json(rules.config.model_dump_json()))
    assert loaded.config == rules.config
    saved = loaded.start().model_dump_json()
    for command, state in play_out(rules, rng):
        stored = loaded.commands.validate_json(command.model_dump_json())
        saved = loaded.apply(SpaceBaseState.model_validate_json(saved), stored).state.model_dump_json()
        assert saved == state.model_dump_json()


def test_undo_and_redo_are_exact(table):
    rng = Random(5)
    table.start(SpaceBase, SpaceBase.practice("shroom-doom", NAMES[:3], rng), HOST)
    rules, states = table.snapshot.game.rules, [table.snapshot.game.state]
    for (command, state), _ in zip(play_out(rules, rng), range(60), strict=False):
        table.submit(command, HOST)
        states.append(state)
    for state in reversed(states[:-1]):
        table.submit(Undo(), HOST)
        assert table.snapshot.game.state == state
    for state in states[1:]:
        table.submit(Redo(), HOST)
        assert table.snapshot.game.state == state
