from collections import Counter
from random import Random

import pytest

from companion.games.space_base.bots import throwing
from companion.games.space_base.bots.levels import policy
from companion.games.space_base.bots.market import Market
from companion.games.space_base.model import commands as c
from companion.games.space_base.play import opening, requests, shipyard
from companion.table.commands import Undo
from companion.table.computer import ComputerPlayers
from tests.companion.games.space_base.playing import AtTable, Play

LONG_ENOUGH = 60


class Evening(AtTable):
    """Red is a person, who deals the real shipyard and plays simply."""

    def __init__(self, table, mode="base", levels=("expert",), seed=0, **options):
        computers = {f"Bot {number}": level for number, level in enumerate(levels, 1)}
        super().__init__(table, mode, names=("Red",), computers=computers, begin=False, **options)
        self.rng, self.computer = Random(seed), ComputerPlayers(table, seed=str(seed))

    def refill(self):
        for level, gap in shipyard.gaps(self.game).items():
            deck = [
                each.id for each in shipyard.unseen(self.game) if each.level == level and not each.missing
            ]
            self.do(*(c.Stock(card=card) for card in self.rng.sample(deck, gap)))
        return self

    def tick(self, seconds=LONG_ENOUGH):
        """Whether the computer moved."""
        before = self.now
        self.computer.act(before, seconds)
        return self.refresh().now is not before

    def wait(self):
        while not self.status.over and self.tick():
            pass
        return self

    def persons_move(self):
        game = self.game
        market = Market(tuple(each.id for each in shipyard.on_show(game)), shipyard.with_tokens(game))
        move = policy("simple", self.rng).move(game, 0, market)
        asked = next((each for each in requests.dice_wanted(game) if each.awaited), None)
        return move or throwing.thrown(asked, self.rng)

    def begun(self):
        self.do(c.DraftShips(seat=0, picks=[{"card": "L1-12a"}])).refill().wait()
        return self.do(c.Begin(first=0)) if not self.turn else self


@pytest.mark.parametrize(
    ("mode", "levels", "throws"),
    [
        ("base", ["expert"], True),
        ("shroom-doom", ["steady", "simple"], True),
        ("terra-proxima", ["expert"], False),
    ],
)
def test_one_person_plays_a_whole_game_and_the_computer_buys_only_what_is_there(table, mode, levels, throws):
    play = Evening(table, mode, levels, computers_throw=throws, practice=True)
    bought, throwers = 0, set()
    while not play.status.over:
        on_show = {each.id for each in shipyard.on_show(play.refill().game)}
        deck = play.game.seat(1).tasks
        held = play.console(1).held()
        if play.tick():
            throwers.update(each.actor for each in play.now.recent[:1] if each.move and each.move.is_roll)
            if play.turn > 1 and play.state.turn.bought and not deck and play.active == 1:
                new = play.console(1).held() - held
                assert new <= on_show
                bought += len(new)
        else:
            play.do(play.persons_move())

    assert bought > 3
    assert ("Bot 1" in throwers) == throws


def test_it_draws_its_first_ship_once_the_table_is_known_and_says_which(table):
    play = Evening(table)
    assert not play.refill().tick()

    assert play.do(c.DraftShips(seat=0, picks=[{"card": play.persons_move().picks[0].card}])).tick()
    (taken,) = play.state.shipyard.taken
    assert (taken.card in play.console(1).held(), taken.on_show) == (True, False)
    assert not opening.awaited(play.game)


def test_it_gives_people_time_to_read_and_to_undo_and_then_throws_the_same_dice(table):
    play = Evening(table).begun().roll(1, 2).end()
    assert not play.tick(1)
    assert play.tick(2)
    dice = play.state.turn.dice

    assert not play.do(Undo()).tick(10)
    assert play.tick(20)
    assert play.state.turn.dice == dice


def test_it_finishes_its_turn_though_somebody_has_thrown_already(table):
    play = Evening(table).begun().set(1, credits=14).roll(1, 2).end()
    play.tick()
    play.roll(1, 2).wait()

    assert (play.seat(1).last_turn.provisional, play.seat(1).last_turn.bought) == (False, True)
    assert (play.turn, play.active) == (3, 0)


def test_its_plutonium_hits_one_time_in_six_and_never_takes_a_persons_die():
    play = Play("saga").do(c.HandOver(seat=1, to="simple")).own("orange:vp-2", 1, count=2).own("orange:vp-2")
    assert play.plutonium("orange:vp-2").goods(0) == (0, 0, 2)

    rolled, hits = play.roll(1, 2).state, Counter()
    for seed in map(str, range(600)):
        state = rolled
        while isinstance(move := play.rules.computer_move(state, 1, seed), c.ClaimHit):
            state = play.rules.apply(state, move).state
        hits[state.seats[1].goods.vp // 2] += 1
    assert [hits[count] / 600 for count in range(3)] == pytest.approx([25 / 36, 10 / 36, 1 / 36], abs=0.04)


def test_a_person_is_told_to_lay_the_computers_patrol_token(table):
    play = AtTable(table, "saga", 3).do(c.HandOver(seat=1, to="simple")).skip().caught_up()
    play.roll(1, 2, ship=True)

    assert [any("patrol token" in step for step in play.told(seat)) for seat in (0, 2)] == [True, False]
