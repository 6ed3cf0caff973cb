"""Entering a card never loses or doubles another, in the game or in the library."""

import pytest

from companion.games.messages import RefusalError
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import MOST_CARDS, Card
from companion.games.space_base.cards.entry import CardEntry
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.hands import DealCard, hand_of
from companion.games.space_base.model.saga import Campaign
from companion.games.space_base.model.setup import SpaceBaseLibrary
from tests.companion.games.space_base.playing import Play, card

FIGURES = {"level": 1, "sector": 4, "cost": 3, "station": "2c", "deployed": "1v"}
LIBRARY = SpaceBaseLibrary().with_cards([card("Our Tug", "5c", "4c")])


def entered(library=LIBRARY, new=False, **fields):
    entry = CardEntry.model_validate({"card": fields, "new": new})
    return entry.among(library.all_cards, library.campaign.story)


def define(**fields):
    return SpaceBase.commands.validate_python({"type": "define", **fields})


def taught(play, command, library=LIBRARY):
    assert play.do(command).rules.teaches(command, play.state)
    return play.rules.remember(library, command, play.state)


@pytest.mark.parametrize("name", ["Our Tug", "our-tug", "U.E.S. Our Tug 1234-A", "Ryumin", "RYÚMIN 4713-C"])
@pytest.mark.parametrize("figures", [FIGURES, {}], ids=["with figures", "only a name"])
def test_a_new_card_cannot_take_a_used_name(name, figures):
    with pytest.raises(RefusalError, match="entered already"):
        entered(name=name, **figures)
    Play(library=LIBRARY).refuses(define(card={"name": name, **figures}), "entered already")


def test_nor_can_a_slot_or_a_correction():
    for card_id in ("TP-07", "L1-01b"):
        with pytest.raises(RefusalError, match="name of card L1-01a"):
            entered(id=card_id, name="Ryumin", **FIGURES)


@pytest.mark.parametrize("name", ["U.E.S. Nezu 5051-A", "Nezu", "ues nezu 5051a", "#5", "tp-05"])
def test_a_listed_name_fills_its_slot(name):
    kept = entered(name=name, **FIGURES)
    assert (kept.id, kept.name, kept.story, kept.cost) == ("TP-05", "U.E.S. Nezu 5051-A", 1, 3)


def test_another_serial_number_is_another_card_and_the_bare_name_is_then_ambiguous():
    twin = entered(name="U.E.S. Nezu 9999-Z", **FIGURES)
    assert twin.id == "UES-Nezu-9999-Z"
    with pytest.raises(RefusalError, match="More than one card is called Nezu: TP-05, UES-Nezu-9999-Z"):
        entered(LIBRARY.with_cards([twin]), name="Nezu", **FIGURES)


def test_only_a_name_leaves_a_half_known_card_as_it_was_but_unlocked():
    listed = LIBRARY.all_cards["TP-35"]
    assert entered(name="Mayhew") == listed.replace(story=1)


def test_cards_with_no_name_or_the_same_id_stay_apart():
    library = LIBRARY
    for name in ("", "", "★", "☆", "x" * 50 + "1", "x" * 50 + "2"):
        library = library.with_cards([entered(library, name=name, **FIGURES)])
    assert len(library.cards) == 7


def test_two_phones_that_enter_one_slot_at_once_must_agree():
    first = define(card={"id": "TP-07", "story": 1, **FIGURES}, new=True)
    play = Play("saga").do(first, first)
    play.refuses(first.replace(card=first.card.replace(cost=9)), "#7 is entered already")
    play.do(first.replace(card=first.card.replace(cost=9), new=False))
    assert play.rules.context(play.state).cards["TP-07"].cost == 9


def test_a_game_never_overwrites_what_the_library_gained_after_it_began():
    assert taught(Play(), define(card={"name": "Our Tug", **FIGURES})) is None


def test_naming_an_unknown_card_as_a_listed_one_keeps_its_sector_and_cost():
    play = Play("saga").set(credits=9).roll(1, 2).buy(pick=c.Pick(sector=9, level=2, cost=7))
    library = taught(play, c.IdentifyCard(seat=0, held=play.console().station[9], card="TP-08"))
    for cards in (play.rules.context(play.state).cards, library.all_cards):
        assert (cards["TP-08"].sector, cards["TP-08"].cost, cards["TP-08"].level) == (9, 7, 2)
        assert cards["TP-08"].short_name == "#8"


def test_so_does_completing_it_under_a_listed_name():
    play = Play("saga").set(credits=9).roll(1, 2).buy(pick=c.Pick(sector=9, level=1, cost=4))
    command = define(card={"name": "Nezu", "station": "2c"}, replaces=play.console().station[9])
    kept = taught(play, command).all_cards["TP-05"]
    assert (play.console().station[9], kept.sector, kept.cost, str(kept.station)) == ("TP-05", 9, 4, "2c")


def test_hands_are_remembered_and_the_shared_one_is_everyones():
    play = Play("saga", 3).do(
        define(card={"id": "TP-09", **FIGURES}, hand=1),
        DealCard(card="TP-02", hand="shared"),
        DealCard(card="TP-03", hand=0),
        DealCard(card="TP-04", hand=0),
        DealCard(card="TP-04"),
    )
    assert [hand_of(play.state.hands, seat) for seat in range(3)] == [
        ["TP-03", "TP-02"],
        ["TP-09", "TP-02"],
        ["TP-02"],
    ]
    play.refuses(DealCard(card="TP-33", hand=0), "Only this game's ships")
    play.refuses(DealCard(card="TP-05", hand=5), "Nobody sits")


@pytest.mark.parametrize(
    ("campaign", "reached", "first", "count"),
    [
        (Campaign(), 1, "TP-01", 16),
        (Campaign(story=2, dealt=1), 3, "TP-17", 22),
        (Campaign(story=6, dealt=3), 6, "TP-39", 22),
        (Campaign(story=3), 3, "TP-33", 6),
        (Campaign(story=11, dealt=7), 11, "TP-61", 24),
        (Campaign(story=5, dealt=5).at(1), 1, "TP-01", 16),
    ],
)
def test_cards_are_new_until_they_have_had_a_game(campaign, reached, first, count):
    new = campaign.new_cards(reached)
    assert (new[0], len(new)) == (first, count)
    assert campaign.replace(dealt=reached).new_cards(reached) == []


def test_a_false_start_is_not_their_game():
    library = SpaceBaseLibrary()
    play = Play("saga", story=None, library=library)
    for dealt in (0, 0, 1):
        command, state = play.roll(1, 2).history[-1]
        learnt = play.rules.teaches(command, state) and play.rules.remember(library, command, state)
        assert (learnt or library).campaign.dealt == dealt
        play.end()


def test_an_old_game_does_not_turn_the_campaign_back():
    play = Play("saga", story=None, library=SpaceBaseLibrary(campaign=Campaign(story=2)))
    further = SpaceBaseLibrary(campaign=Campaign(story=7, dealt=7))
    assert taught(play, c.AdjustTable(story=3), further) is None


def test_a_full_library_refuses_more_but_can_still_be_corrected():
    full = SpaceBaseLibrary(cards=tuple(Card(id=f"n{number}") for number in range(MOST_CARDS + 1)))
    assert full.with_cards([Card(id="n5", cost=2)]).all_cards["n5"].cost == 2
    with pytest.raises(RefusalError, match="at most 1000"):
        full.with_cards([Card(id="more")])
    Play(library=full).refuses(define(card=FIGURES), "at most 1000")
