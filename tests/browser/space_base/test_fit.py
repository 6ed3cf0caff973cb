"""The busiest positions of a bot game fit a small phone and every table screen, in the longer language."""

from itertools import islice

import pytest
from playwright.sync_api import expect

from companion.table.commands import GoBack
from tests.browser.pages import PHONE, SCREENS, assert_usable
from tests.browser.space_base.players import Player
from tests.web.games.space_base.situations import bot_game, replay, setup_for

_FIRST_LOAD_BYTES = 150_000
_TRANSFERRED = """() => performance.getEntries()
    .filter(entry => 'transferSize' in entry)
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
_OVERFLOW_OF_EACH_QUESTION = """() => Array.from(
    {length: document.querySelectorAll('.queue > section').length || 1},
    () => {
        const excess = document.documentElement.scrollHeight - innerHeight;
        document.querySelector('[data-next]').dispatchEvent(new Event('click', {bubbles: true}));
        return excess;
    })"""
_TWO_MORE_LINES = """() => {
    const lines = '<p style="height: 44px"></p>'.repeat(2);
    document.getElementById('status').insertAdjacentHTML('afterend', lines);
    dispatchEvent(new Event('redrawn'));
}"""
"""Room for what a throw was taken for, and for the coach."""
_CUT_OR_WRAPPED = """() => {
    const box = element => element.getBoundingClientRect();
    const outside = (inner, outer) => ['right', 'bottom'].some(to => box(inner)[to] > box(outer)[to] + 1);
    const lines = element => {
        const {paddingTop, fontSize} = getComputedStyle(element);
        return (box(element).height - 2 * parseFloat(paddingTop)) / parseFloat(fontSize);
    };
    const all = selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility());
    return [
        ...all('#view button, .lane, #track, #strip, .tray').filter(each => outside(each, view)),
        ...all('.lane .token, .lane h2, .lane p').filter(each => outside(each, each.closest('.lane'))),
        ...all('.lane .box > *').filter(each => outside(each, each.parentElement)),
        ...all('.banner h1, .lane p').filter(each => each.scrollWidth > each.clientWidth + 1),
        ...all('#aside, #board, #checklist').filter(each => each.scrollHeight > each.clientHeight + 1),
        ...all('.banner h1, .lane h2').filter(each => lines(each) > 1.9),
    ].map(each => each.parentElement.className + each.outerHTML.slice(0, 120));
}"""


def loads(view):
    """How busy a phone is, in several ways."""
    me = view.me
    outcomes = [each for paid in me.gained for each in paid.outcomes]
    words = sum(len(str(each.title)) + len(str(each.payout.spends or "")) for each in outcomes)
    crowding = words + 40 * len(me.abilities) + 20 * len(me.gained)
    yield "outcomes", crowding
    yield "payments", len(me.gained) + len(view.notices)
    yield "console", max(sum(1 + 2 * bool(held.squares) for held in each.deployed) for each in me.sectors)
    yield "own roll", (view.phase == "roll" and view.active == me.seat) * (view.turn + 9 * len(me.gained))
    for question in me.questions:
        yield question.kind, len(question.buttons) + len(me.questions) + len(me.gained)
    if view.phase == "overrun" and me.seat in view.awaited:
        yield "lay", crowding
    if view.phase == "spend" and not me.questions:
        if any(paid.cures and paid.current for paid in me.gained):
            yield "cure", crowding
        elif outcomes and len(me.gained) == 1:
            yield "choose", crowding
            if me.may_buy_card and me.goods.credits > 6:
                yield "buy", crowding
                yield "pass", crowding


def busiest(rules, states):
    """For each step that is the busiest in some way, the ways and their seats."""
    most = {}
    for step, state in enumerate(states):
        for seat in range(step % 2, len(rules.names), 2):
            for way, load in loads(rules.view(state, seat)):
                most[way] = max(most.get(way, ()), (load, step, seat))
    stops = {step: {} for _, step, _ in most.values()}
    for way, (_, step, seat) in most.items():
        stops[step][way] = seat
    return stops


_OFFER, _VERDICT = "#sheet .offer:not(.offer--beyond)", "#sheet .verdict button:last-child"
TAPS = {
    "choose": [".outcome[aria-pressed=false]"],
    "pass": ["#dock .primary"],
    "lay": ["#console .answers"],
    "buy": ["#console .sector:not(.sector--overrun)", _OFFER, _VERDICT],
    "cure": ["#console .answers", "#sheet .sector:enabled", _OFFER, _VERDICT],
}
"""All that each thing takes."""


def assert_done_in_its_taps(live, phone, way):
    """Whatever is tapped is on the screen already. The game is then put back."""
    player, before = Player(phone, "", []), live.game
    *first, last = (phone.locator(selector).first for selector in TAPS[way])
    for target in first:
        expect(target).to_be_in_viewport(ratio=0.99)
        player.tap(target)
    expect(last).to_be_in_viewport(ratio=0.99)
    player.finish(last)
    assert live.game.state != before.state, way
    live.play(GoBack(entry=before.head.tip))
    live.keep_up()


@pytest.mark.slow
def test_the_busiest_turns_of_seven_players_need_no_scrolling_and_no_more_taps(live, device):
    setup = setup_for("shroom-doom", 7)
    setup = setup.replace(names=("Maximiliana Wollstonecra", "Al", "Coral", "W" * 12, *setup.names[4:]))
    rules, steps = bot_game(setup, seed=2)
    commands, states = zip(*steps, strict=True)
    stops = {0: {"setup": 0}, len(states) - 1: {"ending": 0}} | busiest(rules, states)
    phone, screen = (device(live.join_url, PHONE, "es-MX") for _ in range(2))
    replay(live.table, setup)
    for step, command in enumerate(commands):
        live.play(command)
        if step not in stops:
            continue
        screen.goto(f"{live.url}/screen")
        screen.evaluate("document.fonts.ready")
        for size in SCREENS:
            screen.set_viewport_size(size)
            assert screen.evaluate(_CUT_OR_WRAPPED) == [], (size, stops[step])
        screen.goto("about:blank")
        for way, seat in sorted(stops[step].items(), key=lambda stop: stop[0] in TAPS):
            live.seat(phone, seat)
            phone.goto(f"{live.url}/play")
            phone.evaluate("document.fonts.ready")
            assert set(phone.evaluate(_OVERFLOW_OF_EACH_QUESTION)) == {0}, (way, phone.inner_text("#main"))
            if way in ("buy", "choose"):
                phone.evaluate(_TWO_MORE_LINES)
                assert set(phone.evaluate(_OVERFLOW_OF_EACH_QUESTION)) == {0}, way
            if way in TAPS:
                assert_done_in_its_taps(live, phone, way)
        phone.goto("about:blank")
    assert {way for ways in stops.values() for way in ways} > TAPS.keys()


def test_a_phone_with_seven_seats_shows_each_total_and_loads_little(live, device):
    setup = setup_for("shroom-doom", 7)
    replay(live.table, setup)
    for command, _ in islice(bot_game(setup, seed=1)[1], 150):
        live.play(command)
    phone = device("about:blank", PHONE, "es-MX")
    assert phone.request.post(f"{live.url}/join", data={"code": live.services.codes.join}).ok
    live.seat(phone, *range(7))
    phone.goto(f"{live.url}/play")
    phone.evaluate("document.fonts.ready")
    assert 30_000 < phone.evaluate(_TRANSFERRED) < _FIRST_LOAD_BYTES
    assert set(phone.evaluate(_OVERFLOW_OF_EACH_QUESTION)) == {0}
    totals = [sum(live.game.total(seat).values()) for seat in range(7)]
    shown = [tab.locator(".amount").all_text_contents() for tab in phone.locator("#own-seats button").all()]
    assert [sum(int(amount.split()[0]) for amount in amounts) for amounts in shown] == totals
    assert any(totals)
    assert_usable(phone)
