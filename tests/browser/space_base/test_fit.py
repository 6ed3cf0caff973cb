"""The busiest positions of bot games fit a small phone and every table screen, in the longer language."""

import pytest

from companion.app import running_table
from companion.table.commands import Actor
from companion.table.seating import hand_over
from hardware.cameras import CameraSource
from tests.browser.pages import PHONE, SCREENS, assert_usable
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
_CUT_OR_WRAPPED = """() => {
    const box = element => element.getBoundingClientRect();
    const outside = (inner, outer) => ['right', 'bottom'].some(to => box(inner)[to] > box(outer)[to] + 1);
    const lines = element => box(element).height / parseFloat(getComputedStyle(element).fontSize);
    const all = selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility());
    return [
        ...all('#view button, .panel, #track, #strip').filter(each => outside(each, view)),
        ...all('.panel__body *').filter(each => outside(each, each.closest('.panel'))),
        ...all('.panel h3, .panel p, .track .level').filter(each => each.scrollWidth > each.clientWidth + 1),
        ...all('#aside, #checklist').filter(each => each.scrollHeight > each.clientHeight + 1),
        ...all('.banner h2, .panel h3, .panel strong').filter(each => lines(each) > 1.9),
    ].map(each => each.outerHTML.slice(0, 120));
}"""


@pytest.fixture
def services(folder):
    with running_table(folder, "127.0.0.1", 0, CameraSource.parse("none")) as running:
        running.services.table.database.rows("PRAGMA synchronous = OFF")
        yield running.services


def loads(view):
    """How busy a phone is, in several ways."""
    me = view.me
    outcomes = [each for paid in me.gained for each in paid.outcomes]
    words = sum(len(str(each.title)) + len(str(each.payout.spends or "")) for each in outcomes)
    yield "outcomes", words + 40 * len(me.abilities) + 20 * len(me.gained)
    yield "payments", len(me.gained) + len(view.notices)
    yield "console", max(sum(1 + 2 * bool(held.squares) for held in each.deployed) for each in me.sectors)
    yield "own roll", (view.phase == "roll" and view.active == me.seat) * (view.turn + 9 * len(me.gained))
    for question in me.questions:
        yield question.kind, len(question.buttons) + len(me.questions) + len(me.gained)


def busiest(rules, states):
    """For each step that is the busiest in some way, the seats that it is so for."""
    most = {}
    for step, state in enumerate(states):
        for seat in range(step % 2, len(rules.names), 2):
            for way, load in loads(rules.view(state, seat)):
                most[way] = max(most.get(way, ()), (load, step, seat))
    return {step: [seat for _, at, seat in most.values() if at == step] for _, step, _ in most.values()}


def play(table, setup, seed):
    """Yields each step's busiest seats, as the instructions stand for players who keep up."""
    rules, steps = bot_game(setup, seed)
    commands, states = zip(*steps, strict=True)
    stops = busiest(rules, states)
    replay(table, setup)
    for step, command in enumerate(commands):
        table.submit(command, Actor("Host"))
        game = table.snapshot.game
        if step in stops or game.status.over:
            yield stops.get(step, [0])
        for seat in game.board_seats:
            table.mark_shown(game.id, seat, game.recent[0].id)
            if table.snapshot.game.instructions(seat).lasting:
                table.submit({"type": "dismiss", "seat": seat, "entry": game.recent[0].id}, Actor("Host"))


def hold(page, services, seats):
    game = services.table.snapshot.game
    for seat in range(len(game.rules.names)):
        hand_over(services.table.documents, game, seat, None)
    for seat in seats:
        assert page.request.post(f"{services.address()}/seats", data={"seat": seat, "take": True}).ok


def test_the_busiest_turns_of_seven_players_need_no_scrolling(services, device):
    url, long_names = services.address(), ("Maximiliana Wollstonecra", "Al", "Coral", "W" * 12)
    setup = setup_for("shroom-doom", 7)
    setup = setup.replace(names=(*long_names, *setup.names[4:]))
    phone, screen = (device(f"{url}/join/{services.codes.join}", PHONE, "es-MX") for _ in range(2))
    positions = 0
    for seats in play(services.table, setup, seed=2):
        for seat in set(seats):
            hold(phone, services, [seat])
            phone.goto(f"{url}/play")
            assert set(phone.evaluate(_OVERFLOW_OF_EACH_QUESTION)) == {0}, phone.inner_text("#main")
            positions += 1
        screen.goto(f"{url}/screen")
        for size in SCREENS:
            screen.set_viewport_size(size)
            assert screen.evaluate(_CUT_OR_WRAPPED) == [], size
        for page in (phone, screen):
            page.goto("about:blank")
    assert positions >= 8


def test_a_phone_with_seven_seats_shows_each_total_and_loads_little(services, device):
    url, setup = services.address(), setup_for("shroom-doom", 7)
    for _, (command, _) in zip(range(150), bot_game(setup, seed=1)[1], strict=False):
        if services.table.snapshot.game is None:
            replay(services.table, setup)
        services.table.submit(command, Actor("Host"))
    game, phone = services.table.snapshot.game, device("about:blank", PHONE, "es-MX")
    for seat in range(7):
        services.table.submit({"type": "dismiss", "seat": seat, "entry": game.recent[0].id}, Actor("Host"))
    assert phone.request.post(f"{url}/join", data={"code": services.codes.join}).ok
    hold(phone, services, range(7))
    phone.goto(f"{url}/play", wait_until="load")
    assert 30_000 < phone.evaluate(_TRANSFERRED) < _FIRST_LOAD_BYTES
    assert set(phone.evaluate(_OVERFLOW_OF_EACH_QUESTION)) == {0}
    totals = [sum(game.total(seat).values()) for seat in range(7)]
    shown = [tab.locator(".amount").all_text_contents() for tab in phone.locator("#own-seats button").all()]
    assert [sum(int(amount.split()[0]) for amount in amounts) for amounts in shown] == totals
    assert any(totals)
    assert_usable(phone)
