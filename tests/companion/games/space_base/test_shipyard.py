from random import Random

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.play import shipyard
from tests.companion.games.space_base.playing import AtTable, Play, card


def full(play):
    """Deals the first ship of sectors 1 to 6 into each row."""
    return play.do(*(c.Stock(card=f"L{level}-0{sector}a") for level in (1, 2, 3) for sector in range(1, 7)))


def ids(play, level):
    return [each.id for each in shipyard.row(play.game, level)]


def test_rows_fill_from_the_left_in_whatever_order_phones_send_them():
    play = Play().do(*(c.Stock(card=name) for name in ("L2-05a", "L1-03a", "L2-01a", "L1-02a")))

    assert (ids(play, 1), ids(play, 2)) == (["L1-03a", "L1-02a"], ["L2-05a", "L2-01a"])
    assert shipyard.gaps(play.game) == {1: 4, 2: 4, 3: 6}
    assert ids(play.do(c.Stock(card="L1-02a", column=0)), 1) == ["L1-02a", "L1-03a"]
    play.refuses(c.Stock(card="L1-02a"), "entered already")


def test_a_purchase_leaves_a_gap_that_holds_nothing_up():
    play = full(Play()).set(credits=9).roll(1, 1).buy("L1-02a", end_turn=True)

    assert shipyard.gaps(play.game) == {1: 1}
    assert play.skip(3).status.awaited == ()
    play.refuses(c.Stock(card="L1-02a"), "Red already has")
    assert ids(play.do(c.Stock(card="L1-09a")), 1)[1:] == ["L1-03a", "L1-04a", "L1-05a", "L1-06a", "L1-09a"]
    assert shipyard.gaps(play.game) == {}


def test_the_new_card_may_be_entered_before_the_purchase(table):
    play = full(AtTable(table)).set(credits=9).roll(1, 1).do(c.Stock(card="L1-09a"))
    assert shipyard.gaps(play.game) == {1: -1}

    assert shipyard.gaps(play.buy("L1-02a").game) == {}
    assert "L1-02a" in ids(play.retract("buy:0:1"), 1)


def test_a_spent_deck_leaves_no_gap():
    play = full(Play())
    for each in shipyard.unseen(play.game):
        if each.level == 3:
            play.give(each.id, seat=1, deployed=True)

    assert shipyard.gaps(play.give("L3-01a").game) == {}


def test_an_alien_colony_replaces_the_ordinary_one_for_good():
    alien = card("Alien", "once:3v", kind="colony", level=0, sector=4, story=3)
    play = Play("saga", cards=[alien]).do(c.Stock(card="Alien"))

    def in_sector_4():
        return [each.id for each in shipyard.on_show(play.game) if each.sector == 4]

    assert in_sector_4() == ["Alien"]
    play.give("Alien")
    assert in_sector_4() == []
    assert len(shipyard.on_show(play.game)) == 11
    play.refuses(c.Stock(card="C-05"), "no place")


def test_the_computer_says_what_to_put_aside_until_the_row_is_refilled():
    play = full(Play()).do(c.HandOver(seat=0, to="expert")).set(credits=9).roll(1, 1)
    play.buy("L1-02a", end_turn=True).skip(4).do(c.Stock(card="L2-09a"))

    assert [(each.card, each.on_show) for each in play.state.shipyard.taken] == [("L1-02a", True)]
    assert play.do(c.Stock(card="L1-09a")).state.shipyard.taken == ()
    play.refuses(c.Unstock(), "needs the shipyard")
    assert play.do(c.HandOver(seat=0, to="person"), c.Unstock()).state.shipyard is None


@pytest.mark.parametrize("seed", range(4))
def test_tokens_stay_on_the_cards_that_they_were_laid_on(seed):
    rng, play = Random(seed), full(Play("saga"))
    rows = {level: [[name, False] for name in ids(play, level)] for level in (1, 2, 3)}
    for _ in range(30):
        play.roll(1, 1, ship=(ship := rng.random() < 0.7))
        bare = [
            rows[level][column] for column in range(6) for level in (3, 2, 1) if not rows[level][column][1]
        ]
        if ship and bare:
            bare[0][1] = True
        level = rng.randint(1, 3)
        name, token = rows[level].pop(rng.randrange(6))
        assert (name in shipyard.with_tokens(play.game)) == token
        play.set(play.active, credits=20).buy(name, token=token).set(play.active, vp=0).end()
        drawn = rng.choice([each.id for each in shipyard.unseen(play.game) if each.id[:2] == f"L{level}"])
        rows[level].append([drawn, False])
        play.do(c.Stock(card=drawn))

        assert shipyard.with_tokens(play.game) == {name for row in rows.values() for name, on in row if on}
