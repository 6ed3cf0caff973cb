import html
import json
import re
from urllib.parse import urlencode

import pytest

from companion.games.space_base.model import commands as c
from companion.games.space_base.strategy.review import review
from companion.table.commands import GoBack
from tests.companion.games.space_base.playing import HOST, AtTable
from tests.web.games.space_base.test_drawing import assert_well_drawn


def sit(phone, seat):
    assert phone.post("/seats", json={"seat": seat, "take": True}).status_code == 200
    return phone


def line(phone, name):
    """The words of the coach's line, if it is of this kind."""
    found = re.search(rf'id="coach-{name}"[^>]*>(.*?)</(?:p|button)>', phone.get("/play").text)
    return found and " ".join(html.unescape(re.sub("<[^>]*>", " ", found[1])).split())


def test_a_reason_gives_what_the_card_adds_to_a_roll(table, join):
    """Sector 12 comes up once in 36 rolls, so a colony there costs next to nothing."""
    play = AtTable(table).do(c.Stock(card="L1-01a"))
    page = sit(join(), 0).get("/sheets/advice?seat=0&every=true").text

    # Ryumin pays 1 more than the starting ship on an own roll, and deploys 1 credit for the other's. A die
    # shows 1 a third of the time, less the few rolls whose sum pays more.
    assert play.game.cards["L1-01a"].short_name == "Ryumin"
    assert re.search(r"\+0\.3 credits a roll; pays for itself in 1[01] rolls", page)
    assert "14 VP at once" in page
    assert "L1-01b" not in page


def test_the_host_leaves_advice_on_for_chosen_seats(table, host, join):
    AtTable(table).roll(1, 2).set(credits=5)
    red, blue = sit(join(), 0), sit(join(), 1)
    red.post("/space-base/coach/mark", json={"seat": 0, "card": "L1-01a"})
    assert line(red, "purchase").startswith("Buy Ryumin")
    only_blue = {"for_everyone": False, "chosen": ["blue"]}

    assert red.post("/space-base/coach", json=only_blue).status_code == 403
    assert host.post("/space-base/coach", json=only_blue).status_code == 200
    assert blue.get("/sheets/advice?seat=1").status_code == 200
    assert red.get("/sheets/advice?seat=0").status_code == 403
    assert "What should I buy?" not in red.get("/sheets/menu?seat=0").text
    assert line(red, "purchase") is None
    assert red.post("/space-base/coach/mark", json={"seat": 1, "card": "L1-01a"}).status_code == 403


@pytest.mark.parametrize(("entered", "token"), [(True, '"token":true'), (False, 'data-sheet="confirm"')])
def test_one_tap_takes_a_patrol_token_only_if_the_shipyard_is_known(table, join, entered, token):
    play = AtTable(table, "saga").do(c.AdjustTable(patrol=(1, 0, 0))).roll(1, 2).set(credits=5)
    if entered:
        play.do(c.Stock(card="L1-01a"))
    red = sit(join(), 0)
    red.post("/space-base/coach/mark", json={"seat": 0, "card": "L1-01a"})

    assert token in re.search(r'id="coach-purchase"[^>]*>', red.get("/play").text)[0]


def test_a_seat_that_the_computer_has_is_not_told_to_play_and_is_told_what_to_move_after(table, join):
    play, red = AtTable(table).roll(1, 2).set(credits=5).caught_up(), sit(join(), 0)
    prompts = ("Your turn", "Tap a sector to buy", "end-turn")
    assert all(prompt in red.get("/play").text for prompt in prompts)
    play.do(c.HandOver(seat=0, to="expert"))
    assert not any(prompt in red.get("/play").text for prompt in prompts)
    assert 'aria-label="Played by the computer"' in join().get("/screen").text

    play.buy("L1-01a", end_turn=True).do(c.HandOver(seat=0, to="person"))
    assert re.search(r'id="moves-0".*Ryumin', red.get("/play").text)


def test_the_review_ranks_the_players_and_tells_my_story_first(table, join):
    play, blue = AtTable(table, players=4).roll(1, 2).set(2, vp=9).set(3, vp=4), sit(join(), 1)
    play.do(c.Finish())
    results, story = blue.get("/games/1").text.split('id="results"')[1].split('id="story"')
    red, mine, best, second = play.setup.names
    assert re.findall(r"</i><span>(\w+)</span>", results)[:2] == [best, second]
    told = re.findall(r"<details[^>]*?( open)?>\s*<summary><h4.*?</i> (\w+)", story)
    assert told == [(" open", mine), ("", best), ("", second), ("", red)]


def test_a_refill_gives_way_once_another_phone_has_answered(table, join):
    play, red = AtTable(table), sit(join(), 0)
    *cards, last = (f"L{level}-0{sector}a" for level in (1, 2, 3) for sector in range(1, 7))
    play.do(*(c.Stock(card=card) for card in cards))

    def sheet_of_sector_6():
        arguments = re.search(r"data-number=\"6\"[^']*'(.*?)'", red.get("/sheets/shipyard").text)[1]
        return f"/sheets/stock?{urlencode(json.loads(arguments))}"

    opened = sheet_of_sector_6()
    assert last in red.get(opened).text
    play.do(c.Stock(card=last))
    assert (red.get(opened).status_code, red.get(sheet_of_sector_6()).status_code) == (409, 200)


def test_each_hint_is_shown_in_one_turn_when_it_first_applies(table, join):
    play, red = AtTable(table), sit(join(), 0)
    assert line(red, "hint") is None
    red.post("/space-base/coach/hints", json={"seat": 0, "on": True})

    shown = []
    for turn in range(1, 9):
        if turn == 3:
            play.give("L1-01a")
        if turn == 5:
            play.set(income=1)
        play.roll(1, 2)
        shown.append((line(red, "hint") or "-").split()[0])
        assert (line(red, "hint") or "-").split()[0] == shown[-1]
        play.end()
    assert shown == ["Buying", "Take", "-", "Blue", "Income", "-", "-", "-"]


@pytest.mark.parametrize("in_progress", [False, True])
def test_the_story_waits_for_the_end(table, host, in_progress):
    play = AtTable(table, in_progress=in_progress).roll(1, 2).set(credits=42).buy("C-12", end_turn=True)
    assert 'id="story"' not in host.get("/games/1").text

    play.roll(3, 4).do(c.Finish())
    page = host.get("/games/1").text
    assert re.search(r"Friedman Colony<small>Best purchase · Turn 1", page)
    assert_well_drawn(page)


def test_the_story_is_worked_out_once_for_all_the_phones_and_again_for_another_ending(
    table, join, monkeypatch
):
    told = []
    monkeypatch.setattr(
        f"{review.__module__}.review", lambda history: told.append(review(history)) or told[-1]
    )
    play = AtTable(table).roll(1, 2).set(vp=5)
    before_the_end = table.snapshot.game.head.tip
    play.do(c.Finish())
    assert all('id="story"' in join().get("/games/1").text for _ in range(3))
    assert len(told) == 1

    table.submit(GoBack(entry=before_the_end), HOST)
    play.set(1, vp=9).do(c.Finish())
    join().get("/games/1")
    assert [[seat.chances[-1] for seat in each.seats] for each in told] == [[1, 0], [0, 1]]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_sheet_is_drawn(table, host, language):
    play = AtTable(table, "terra-proxima", 4, practice=True).roll(1, 2, ship=True)
    play.do(c.Stock(card="L3-01a"), c.HandOver(seat=1, to="expert"), c.HandOver(seat=2, to="nobody"))
    play.give("L1-02a", seat=1)
    host.get("/screen")
    sheets = (
        "advice?seat=0 shipyard stock?sector=1 stock?sector=13 stocked?card=L3-01a hand_over?seat=0 "
        "hand_over?seat=1 hand_over?seat=2 enter_sector?seat=0&number=4 more more?seat=0 seats seat?seat=2"
    )
    for path in ("/screen", "/space-base/coach", *(f"/sheets/{sheet}" for sheet in sheets.split())):
        answer = host.get(path, headers={"Accept-Language": language})
        assert answer.status_code == 200, path
        assert_well_drawn(answer.text)
