"""No page or sheet shows a word, an icon or a card that the story has not reached."""

import html
import re
from io import BytesIO
from itertools import islice
from random import Random

import pytest

from companion.demo.players import demo_setup
from companion.games.bots import play_out
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import LAST_STORY_CARD
from companion.games.space_base.cards.catalogue import built_in_cards, practice_cards
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.library.box import write_box
from companion.games.space_base.model import words
from companion.games.space_base.model.saga import MODE_GATES, RULE_GATES, Campaign
from companion.games.space_base.model.setup import SpaceBaseLibrary, SpaceBaseSetup
from companion.games.space_base.model.track import Track
from companion.table.commands import Actor
from tests.web.crawling import crawl

STORY_CARDS = range(1, LAST_STORY_CARD + 1)
SPRITE = "space-base/static/icons.svg"
WORDS = {
    2: ("modify die",),
    3: ("alien",),
    7: ("shroom doom", "neuromycelia", "overrun", "forecast", "green dice", "sector 13"),
    11: ("upgrade", "terra proxima module"),
}
ALSO_AT_7 = ("cure", "green die", f'{SPRITE}#cube"', "die--green")
CHECK_UPS = ("/settings/doctor/findings", "/settings/power")
"""They take seconds, so they are searched once, with the demo."""
FULL_BOX = write_box(
    SpaceBaseLibrary(
        cards=tuple(card.replace(sector=5, cost=5) for card in built_in_cards().values() if card.number),
        tracks={"2-3": Track(spaces=(0, 1))},
    )
)


def secrets():
    """Everything that the story hides, with the story card that reveals it."""
    yield from ((word, gate) for gate, hidden in WORDS.items() for word in hidden)
    yield from ((word, 7) for word in ALSO_AT_7)
    yield from ((str(words.rule(rule)), gate) for rule, gate in RULE_GATES.items())
    yield from ((str(words.mode(mode)), gate) for mode, gate in MODE_GATES.items())
    for icon in Icon:
        gate = next(story for story in STORY_CARDS if icon in Campaign(story=story).icons)
        yield from ((word, gate) for word in (f'{SPRITE}#{icon}"', f'"{icon}": {{', str(words.icon(icon))))
    for card in (*built_in_cards().values(), *practice_cards()):
        yield from ((word, card.story) for word in (card.id, card.short_name) if not word.startswith("#"))


def spoilers(pages, story):
    later = {word.lower() for word, gate in secrets() if gate > story}
    found = set()
    for address, markup in pages:
        text = html.unescape("\n".join(set(markup.splitlines()))).lower()
        # A word counts from its start, so neither "secure" nor the style "fx--overrun" does.
        starts = {word: r"(?<![\w-])" * word[0].isalnum() for word in later if word in text}
        found |= {
            (address, word) for word, start in starts.items() if re.search(start + re.escape(word), text)
        }
    return found


def in_play(table, setup, moves, **options):
    game = table.start(SpaceBase, setup, Actor("Amber"), **options)
    for command, _ in islice(play_out(game.rules, Random(2)), moves):
        table.submit(command, Actor("Amber"))


@pytest.fixture
def everything(app, host, quick_check_up):
    def everything(*leaving_out):
        assert host.post("/seats", json={"seat": 0, "take": True}).status_code == 200
        return list(crawl(app, host, 0, leaving_out=leaving_out))

    return everything


@pytest.mark.parametrize("stories", [(1, 6, 7, 11), pytest.param(STORY_CARDS, marks=pytest.mark.slow)])
def test_no_story_card_shows_what_a_later_one_reveals(table, host, everything, stories):
    found, revealed = set(), set()
    for story in stories:
        walk_through = host.post("/space-base/campaign", json={"story": story}).json["go"]
        preview = host.post("/space-base/import/preview", data={"file": (BytesIO(FULL_BOX), "box.json")})
        setup = SpaceBaseSetup(names=("Amber", "Coral"), mode=Campaign(story=story).mode, practice=True)
        in_play(table, setup, moves=3 * (story - 1) % 14 + 8 * (story > 1))
        pages = [
            *everything(*CHECK_UPS),
            ("preview", preview.text),
            ("walk", host.get(walk_through or "/").text),
        ]
        found |= {(story, *spoiler) for spoiler in spoilers(pages, story)}
        if story in MODE_GATES.values():
            revealed |= {word for _, word in spoilers(pages, 1)}
        assert len(pages) > 40
    assert sorted(found) == []

    # The same search does find each word once it is unlocked.
    expected = {
        "tp-63",
        "abasheli",
        '"modify-die": {',
        *(word for hidden in WORDS.values() for word in hidden),
    }
    assert expected - revealed == set()


def test_the_demo_gives_nothing_away_unless_it_is_asked_to(table, everything):
    in_play(table, demo_setup(spoilers=False), moves=40, practice=True)
    assert spoilers(everything(), 1) == set()
    in_play(table, demo_setup(spoilers=True), moves=0, practice=True)
    assert "neuromycelia" in {word for _, word in spoilers(everything(*CHECK_UPS), 1)}
