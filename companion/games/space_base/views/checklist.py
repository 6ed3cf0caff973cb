"""What to lay out before a game."""

from collections.abc import Iterator

from companion.games.messages import Message, say
from companion.games.space_base.model import words
from companion.games.space_base.model.saga import Mode, Rule
from companion.games.space_base.model.track import STORY_CARD_OF_BAND, band_of
from companion.games.space_base.play import opening
from companion.games.space_base.play.context import RulesContext


def checklist(game: RulesContext) -> Iterator[Message]:
    yield from _table(game)
    yield from _players(game)
    if game.setup.light_speed:
        yield say(
            "Everyone draws four level 1 and two level 2 ships, and buys any. The most credits left starts."
        )
        yield say("With equal credits, the highest sector bought starts.")
    else:
        yield say("Everyone draws a level 1 ship, pays for it and stations it. The highest sector starts.")
    bonuses = [words.goods(opening.seat_bonus(game.setup.mode, place)) for place in range(1, game.players)]
    yield say("In turn order, those after the first player then get: %(bonuses)s.", bonuses=tuple(bonuses))


def _table(game: RulesContext) -> Iterator[Message]:
    rules = game.rules
    yield say("Shuffle the three ship decks, and lay out six ships of each level.")
    if Rule.ALIEN_COLONIES in rules and Rule.SECTOR_13 in rules:
        yield say("Draw six alien colonies, and fill the other six sectors with ordinary ones.")
    else:
        yield say("Lay out twelve colonies, one for each sector.")
    if Rule.PATROL in rules:
        yield say("Keep the patrol die with the blue dice, and the patrol tokens within reach.")
    if Rule.PLUTONIUM in rules:
        yield say("Fill the Mining Station with six Plutonium dice from the bag.")
    if Rule.UPGRADES in rules:
        yield say("Shuffle the upgrades, and turn three face up.")
    if Rule.NEUROMYCELIA in rules:
        card = STORY_CARD_OF_BAND[band_of(game.players)]
        yield say("Put the neuromycelia marker on the Start arrow of story card %(card)s.", card=card)
        if game.track.practice and not game.setup.practice:
            yield say("Have the host enter that track. Until then, overruns follow our practice track.")


def _players(game: RulesContext) -> Iterator[Message]:
    rules, goods = game.rules, opening.starting_goods(game.setup)
    yield say(
        "Everyone sets out twelve starting ships, %(credits)s credits, %(income)s income and 0 VP.",
        credits=goods.credits,
        income=goods.income,
    )
    if game.players > opening.MOST_WITHOUT_EXTRA_SHIPS:
        yield say("Everyone deploys the two extra starting ships, in sectors 7 and 8.")
    if Rule.PLUTONIUM in rules:
        yield say("Everyone takes a patrol token.")
    if any(die.green for die in game.seat(0).dice):
        yield say("Everyone takes a green die with the right arrow.")
    if Rule.SECTOR_13 in rules:
        face = "Cryptoshroom Scanner" if game.setup.mode is Mode.TERRA_PROXIMA else "Neuromycelia Converter"
        yield say("Everyone takes a sector 13 board, %(face)s side up.", face=face)
        yield say("Everyone puts three forecast cubes in the buy slots, and one on a number.")
