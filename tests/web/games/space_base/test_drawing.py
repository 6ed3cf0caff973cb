"""Every page and sheet, drawn for the states of seeded bot games in both languages."""

import html
import json
import re
from collections import deque

import pytest

from companion.games.space_base import SpaceBase
from companion.table.commands import Actor
from tests.web.games.space_base.situations import NAMES, bot_game, replay, setup_for
from web.games.space_base import pages

_OPENER = re.compile(r"""<button[^>]*data-sheet="(\w+)" data-arguments='([^']*)'(?![^>]*disabled)""")
_COMMAND = re.compile(r"""<button[^>]*data-command='([^']*)'(?![^>]*disabled)""")
_SHELL_COMMANDS = ("dismiss", "undo", "redo", "retract", "replace")
_NOT_IN_PRACTICE = {"new_cards", "story", "unlocked"}
_THE_COACHS = {"enter_sector", "hand_over", "shipyard", "stock", "stocked"}  # drawn in test_coach.py
_LEAKS = re.compile(r"%\(\w+\)s|Message\(|text=&#39;|>None<|Undefined")


def situation(view):
    """Views that differ in this take different paths through the templates."""
    me = view.me
    yield view.phase, me.may_buy_card, bool(me.forgotten)
    yield from (("question", each.kind, bool(each.cures)) for each in me.questions)
    yield from (("gain", each.kind, bool(each.outcomes), bool(each.cures)) for each in me.gained)
    yield from (("ability", len(each.buttons)) for each in me.abilities)


def crawl(phone, seat, language, seen):
    """The seat's page, and each sheet that it leads to with a set of arguments not seen before."""
    waiting = deque([(f"/sheets/seat?seat={seat}", {})])
    while waiting:
        path, arguments = waiting.popleft()
        answer = phone.get(path, query_string=arguments or None, headers={"Accept-Language": language})
        assert answer.status_code == 200, (path, arguments, answer.text)
        yield path, answer.text
        for name, given in _OPENER.findall(answer.text):
            arguments = json.loads(html.unescape(given))
            kind = name, *arguments, 13 in arguments.values()
            if name in pages.sheets and kind not in seen:
                seen.add(kind)
                waiting.append((f"/sheets/{name}", {"seat": seat, **arguments}))


def assert_well_drawn(text):
    assert not _LEAKS.search(text)
    for attribute in _COMMAND.findall(text):
        command = json.loads(html.unescape(attribute))
        if command["type"] not in _SHELL_COMMANDS:
            SpaceBase.commands.validate_python(command)


@pytest.mark.parametrize(
    ("setup", "languages", "sheets_unused"),
    [
        (setup_for("shroom-doom", 3), ("en", "es"), set()),
        (setup_for("terra-proxima", 2, light_speed=True), ("es", "en"), {"adjust_track"}),
    ],
    ids=["shroom-doom", "module"],
)
def test_a_whole_game_draws_every_sheet(table, host, setup, languages, sheets_unused):
    replay(table, setup)
    host.get("/screen")
    rules, steps = bot_game(setup, seed=3)
    situations, sheets_seen, drawn = set(), {language: set() for language in languages}, set()
    for number, (command, state) in enumerate(steps):
        table.submit(command, Actor(NAMES[0]))
        for seat in range(len(setup.names)):
            if fresh := set(situation(rules.view(state, seat))) - situations:
                situations |= fresh
                for language in languages:
                    for path, text in crawl(host, seat, language, sheets_seen[language]):
                        assert_well_drawn(text)
                        drawn.add((language, path.removeprefix("/sheets/")))
        if number % 25 == 0 or state.winners:
            assert_well_drawn(host.get("/screen", headers={"Accept-Language": languages[number % 2]}).text)
    for language in languages:
        reached = {name for used, name in drawn if used == language}
        assert set(pages.sheets) - reached - _NOT_IN_PRACTICE - _THE_COACHS - {"explain"} == sheets_unused
        assert_well_drawn(host.get("/games/1", headers={"Accept-Language": language}).text)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("setup", [setup_for("base", 7), setup_for("shroom-doom", 2, dice_only=True)])
def test_the_opening_turns_of_other_games_are_drawn(table, host, setup, language):
    replay(table, setup)
    for number, (command, _) in zip(range(30), bot_game(setup, seed=1)[1], strict=False):
        if number % 10 == 0:
            for path in ("/screen", "/games/1"):
                assert_well_drawn(host.get(path, headers={"Accept-Language": language}).text)
            for _, text in crawl(host, table.snapshot.game.status.active or 0, language, set()):
                assert_well_drawn(text)
        table.submit(command, Actor(NAMES[0]))


def test_a_stale_or_mistyped_sheet_is_refused_with_a_reason(table, host):
    replay(table, setup_for("shroom-doom", 2))
    host.get("/screen")
    for path in (
        "shop?seat=0&sector=14",
        "shop?seat=0&task=none",
        "shop?seat=0&surprise=1",
        "shop?sector=1",
        "sectors?seat=0&overrun=3&chance=none",
        "confirm?seat=0&sector=1&card=none",
        "confirm?seat=0&sector=2&card=L1-01a",
        "confirm?seat=0&sector=2&cost=-1",
        "ways?seat=0&roll=none",
        "odds?seat=0&card=none",
        "define?seat=0&card=none",
        "sector?seat=0&number=0",
    ):
        answer = host.get(f"/sheets/{path}")
        assert answer.status_code in (400, 404, 409), path
        assert answer.json["error"]


def test_names_and_reminders_stay_text(table, host):
    markup = "<i onclick=x>\"'"
    replay(table, setup_for("base", 2).replace(names=(markup, "Coral")))
    card = {"id": "S-01", "kind": "start", "name": markup, "sector": 1, "reminder": markup, "doubt": markup}
    table.submit({"type": "define", "card": card}, Actor(markup))
    texts = [host.get(path).text for path in ("/screen", "/games/1", "/new/space-base", "/space-base/cards")]
    texts += [text for _, text in crawl(host, 0, "en", set())]
    assert sum("&lt;i onclick" in text for text in texts) >= 8
    assert not any("<i onclick" in text for text in texts)
