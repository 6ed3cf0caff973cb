import html
import json
import re
from random import Random

import pytest

from companion.games.bots import play_out
from companion.games.exobase import ExoBase, practice
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.figures import LocationLevel, by_key
from companion.games.exobase.rulebook import STARTING_LEVELS
from companion.games.exobase.state import ExoBaseSetup
from companion.table.commands import Actor, parse_command
from tests.companion.games.exobase.test_real_board import DANGEROUS, Solo, rows
from web.games.exobase import pages
from web.games.exobase.drafts import drafts

HOST = Actor("Host")
_OPENER = re.compile(r"""<button[^>]*data-sheet="(\w+)" data-arguments='([^']*)'""")
_COMMAND = re.compile(r"""<button[^>]*data-command='([^']*)'""")
_EXPLAINED = re.compile(r'data-explain="([^"]*)"')
_LEAKS = re.compile(r"%\(\w+\)s|text=&#39;|>None<")


@pytest.fixture
def screen(host):
    """The table screen, which may play any seat that has no phone."""
    host.get("/screen")
    return host


def drawn(screen, path, **arguments):
    answer = screen.get(path, query_string=arguments, headers={"Accept-Language": "es"})
    assert answer.status_code == 200, (path, arguments, answer.text)
    assert not _LEAKS.search(answer.text)
    return answer.text


def test_a_practice_game_draws_each_kind_of_moment_and_leads_to_every_sheet(table, screen):
    game = table.start(ExoBase, ExoBase.practice("exobase", ["Solo"], Random(1)), HOST)
    moments, opened, explained = set(), set(), set()
    for command, state in play_out(game.rules, Random(1)):
        table.submit(command, HOST)
        moment = state.phase, state.ending, *(pending.type for pending in state.agenda[:1])
        if moment in moments:
            continue
        moments.add(moment)
        assert "Proxima" in drawn(screen, "/screen")
        texts = [drawn(screen, "/sheets/seat", seat=0)]
        for text in texts:
            explained.update(*map(str.split, _EXPLAINED.findall(text)))
            for attribute in _COMMAND.findall(text):
                parse_command(game.rules, json.loads(html.unescape(attribute)))
            for name, given in _OPENER.findall(text):
                arguments = json.loads(html.unescape(given))
                if (kind := (name, arguments.get("key", "").partition("/")[0])) not in opened:
                    opened.add(kind)
                    texts.append(drawn(screen, f"/sheets/{name}", seat=0, **arguments))
    assert {name for name, _ in opened} >= pages.sheets.keys()
    assert {"food", "danger", "level", "production"} < explained <= pages.meanings.keys()
    assert drawn(screen, "/sheets/explain", icons="danger food danger").count("</p>") == 2
    assert screen.get("/sheets/explain?icons=vp").status_code == 404
    assert "día a día" in drawn(screen, f"/games/{game.id}")


def test_the_practice_set_speaks_spanish_and_real_cards_keep_their_names(table, screen):
    game = table.start(ExoBase, ExoBase.practice("exobase", ["Solo"], Random(1)), HOST)
    english = {
        word for piece in practice.FIGURES for word in (getattr(piece, "name", 0), getattr(piece, "kind", 0))
    }
    pattern = re.compile("|".join(rf"\b{word}\b" for word in english - {0, None, "Hab"}))
    for number, (command, _) in enumerate(play_out(game.rules, Random(1))):
        table.submit(command, HOST)
        for path in ("/sheets/seat", "/screen", "/sheets/cards", "/sheets/adjust") if number % 9 == 0 else ():
            assert not pattern.findall(re.sub("<[^>]*>", " ", drawn(screen, path, seat=0))), path
    Solo(table)
    assert "<h3>Greenhouse" in drawn(screen, "/screen")


def test_a_player_whose_phone_keeps_score_is_told_only_of_cards_and_tokens(table, host):
    game = Solo(table, known=rows((7, {"targets": 1, "health_each": 1})))
    game.end_phase()
    game.roll(6)
    game.roll(1)
    for keeps_score in (False, True):
        host.post("/seats", json={"seat": 0, "take": True, "keeps_score": keeps_score})
        page = host.get("/play").text
        assert ("One damage token on: Greenhouse" in page, "Health: Red" in page) == (True, not keeps_score)


def test_the_header_shows_the_latest_roll(table, screen):
    game = Solo(table, DANGEROUS.replace(danger=3))
    game.work("Red", "Hab", 2)
    game.roll(5, 5, 6)
    game.end_phase()
    game.roll(2)
    dice = screen.get("/screen").text.partition('id="rolled"')[2].partition(">")[2].partition("</div>")[0]
    assert re.findall(r'aria-label="Die showing (\d)"', dice) == ["2"]
    assert re.sub("<[^>]*>", "", dice).strip() == "", "a number beside the die reads as a modifier"


def test_whatever_play_went_on_without_is_asked_for(table, screen):
    game = Solo(table, known=rows((3, {"health": 1}), (4, {"targets": 1})))
    game.end_phase()
    game.roll(1)
    game.end_phase()
    for face, asked in ((2, "Supuesto"), (3, "Tirada de objetivo")):
        game.correct("1:hazard", face)
        assert asked in drawn(screen, "/sheets/seat", seat=0).partition('id="postponed"')[2]


@pytest.mark.parametrize("key", ["nonsense", "level/x/Hab", "level/4/Hab", "hazard/normal/-1", "location/"])
def test_a_form_for_impossible_figures_is_refused(table, screen, key):
    table.start(ExoBase, ExoBaseSetup(player="Solo", practice=True), HOST)
    assert screen.get("/sheets/figures", query_string={"seat": 0, "key": key}).status_code in (400, 404)


def test_a_blank_form_is_drawn_for_each_kind_of_figures(table, screen):
    table.start(ExoBase, ExoBaseSetup(player="Solo", founders=("A", "B", "C", "D")), HOST)
    keys = "layout trackers/normal hazard/normal/2 location/Mast level/2/Hab space/1/Hab task/Mast founder/A"
    for key in keys.split():
        assert "state-figures" in drawn(screen, "/sheets/figures", seat=0, key=key)


def test_what_the_player_types_stays_text(table, screen):
    table.start(ExoBase, ExoBaseSetup(player="Solo", founders=("<i>1", "<i>2", "<i>3", "<i>4")), HOST)
    founder = {"type": "founder", "name": "<i>1", "instant": "<i>go", "uses": 1, "ability": {"text": "<i>"}}
    table.submit({"type": "state-figures", "figures": [founder]}, HOST)
    for path in ("/screen", "/sheets/seat", "/sheets/adjust", "/sheets/cards", "/new/exobase"):
        text = drawn(screen, path, seat=0)
        assert "&lt;i&gt;1" in text
        assert "<i>" not in text


def test_a_card_typed_in_other_capitals_is_the_one_known(table, screen):
    table.start(ExoBase, ExoBaseSetup(player="Solo", practice=True), HOST)
    assert "Ice Drill" in drawn(screen, "/sheets/figures", seat=0, key="location/", name=" ice drill")


def test_an_upgrade_starts_from_the_energy_that_the_level_below_needs():
    cards = FigureIndex({**STARTING_LEVELS, **by_key([LocationLevel(name="Hab", number=2, energy=2)])})
    keys = ("level/2/Power Station", "level/3/Hab", "level/1/Mast")
    assert [drafts(cards, key)[0].energy for key in keys] == [0, 2, 1]
