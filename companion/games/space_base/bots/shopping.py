"""What a bot finds in the shipyard, and what it buys."""

from collections import defaultdict
from functools import lru_cache
from random import Random

from companion.games.commands import Command
from companion.games.messages import RefusalError
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.chances import CHANCES, FACES
from companion.games.space_base.model.commands import Buy, BuyCube, BuyDie, Pick
from companion.games.space_base.model.dice import PRICES
from companion.games.space_base.model.state import Task
from companion.games.space_base.play import buying, mining, picks
from companion.games.space_base.play.context import CardIndex, RulesContext
from companion.games.space_base.play.rolls import ROW_LENGTH

_LATE = 20
"""The leader's VP from which points matter more than growth."""

_Decks = dict[tuple[str, int], list[Card]]
"""The cards that nobody holds, by kind and level."""


def draw(game: RulesContext, rng: Random, level: int, count: int = 1) -> list[Pick]:
    ships = _decks(game)["ship", level]
    return [
        Pick(card=ship.id, sector=rng.choice(picks.printed_sectors(ship)))
        for ship in rng.sample(ships, min(count, len(ships)))
    ]


def card(game: RulesContext, index: int, rng: Random, task: Task | None) -> Buy | None:
    """The best ship or colony that the seat can get from a freshly dealt shipyard."""
    decks, credits = _decks(game), game.seat(index).goods.credits
    rows = [decks["ship", level] for level in (1, 2, 3)]
    on_show = [entry for row in rows for entry in enumerate(rng.sample(row, min(ROW_LENGTH, len(row))))]
    on_show += [(0, colony) for colony in decks["colony", 0]]
    affordable = [
        (column, card)
        for column, card in on_show
        if buying.price_of(card, task, hand=False) <= credits and buying.suits(card, task)
    ]
    late = max(seat.goods.vp for seat in game.state.seats) >= _LATE
    for column, wanted in sorted(affordable, key=lambda entry: -_appeal(entry[1], rng, late=late)):
        sector = rng.choice(buying.sectors_for(wanted, task))
        try:
            buying.terms(game, index, wanted, sector, task, hand=False)
        except RefusalError:
            continue
        return Buy(
            seat=index,
            turn=task.turn if task else game.turn.number,
            pick=Pick(card=wanted.id, sector=sector),
            token=buying.may_have_token(game, wanted, task) and column < game.state.patrol[wanted.level - 1],
            task=task.id if task else None,
        )
    return None


def extra(game: RulesContext, index: int, rng: Random) -> Command | None:
    """A Plutonium die, a forecast cube or an upgrade, now and then."""
    seat, turn = game.seat(index), game.turn.number
    price = rng.choice(PRICES)
    if seat.goods.tokens >= price and (
        bag := [die for die, left in mining.dice_left(game).items() for _ in range(left)]
    ):
        return BuyDie(seat=index, turn=turn, die=rng.choice(bag), price=price)
    if seat.cube_slots and seat.goods.credits >= seat.cube_slots[0] and rng.random() < 0.25:
        number = rng.choice([number for number in FACES if number not in seat.console.forecast])
        return BuyCube(seat=index, turn=turn, cost=seat.cube_slots[0], number=number)
    if seat.goods.income and rng.random() < 0.2 and (upgrades := _decks(game)["upgrade", 0]):
        wanted = rng.choice(upgrades)
        if (wanted.cost or 0) <= seat.goods.income:
            return Buy(seat=index, turn=turn, pick=Pick(card=wanted.id))
    return None


def _decks(game: RulesContext) -> _Decks:
    """Worked out from the state each time, so that undoing or correcting a game cannot confuse them."""
    owners, complete = game.owners(), _complete(game.card_index, game.state.story, game.state.cards)
    return defaultdict(
        list,
        {key: [card for name, card in deck.items() if name not in owners] for key, deck in complete.items()},
    )


@lru_cache(maxsize=2)
def _complete(
    card_index: CardIndex, story: int, defined: tuple[Card, ...]
) -> dict[tuple[str, int], dict[str, Card]]:
    decks: dict[tuple[str, int], dict[str, Card]] = {}
    for card in card_index.in_play(story, defined).values():
        if not card.missing:
            decks.setdefault((card.kind, card.level), {})[card.id] = card
    return decks


def _appeal(wanted: Card, rng: Random, *, late: bool) -> float:
    if wanted.kind == "colony":
        return Goods.of(wanted.station.once).vp * (3 if late else 0.5)
    paid = wanted.station.goods.plus(wanted.deployed.goods)
    return (wanted.cost or 0) + CHANCES[wanted.sector or 1] * (paid.worth + 6 * paid.vp) + rng.uniform(0, 4)
