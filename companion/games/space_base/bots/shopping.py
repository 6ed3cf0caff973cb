"""What a bot finds in the shipyard, and what it buys."""

from random import Random

from companion.games.commands import Command
from companion.games.messages import RefusalError
from companion.games.space_base.cards.card import Card
from companion.games.space_base.commands import Buy, BuyCube, BuyDie, Pick
from companion.games.space_base.dice import PRICES
from companion.games.space_base.goods import Goods
from companion.games.space_base.odds import CHANCES
from companion.games.space_base.play import buying, extras, picks
from companion.games.space_base.play.game import Game
from companion.games.space_base.play.rolls import ROW_LENGTH
from companion.games.space_base.state import Task

_LATE = 20
"""The leader's VP from which points matter more than growth."""


def deck(game: Game, kind: str, level: int = 0) -> list[Card]:
    """Worked out from the state each time, so that undoing or correcting a game cannot confuse it."""
    owners = game.owners()
    cards = (card for card in game.in_play.values() if card.kind == kind and card.level == level)
    return [card for card in cards if card.id not in owners and not card.missing]


def draw(game: Game, chance: Random, level: int, count: int = 1) -> list[Pick]:
    ships = deck(game, "ship", level)
    return [pick_of(card, chance) for card in chance.sample(ships, min(count, len(ships)))]


def pick_of(card: Card, chance: Random) -> Pick:
    return Pick(card=card.id, sector=chance.choice(picks.printed_sectors(card)))


def card(game: Game, index: int, chance: Random, task: Task | None) -> Buy | None:
    """The best ship or colony that the seat can get from a freshly dealt shipyard."""
    owners = game.owners()
    unowned = [card for card in game.in_play.values() if card.id not in owners and buying.suits(card, task)]
    rows = [[card for card in unowned if card.kind == "ship" and card.level == level] for level in (1, 2, 3)]
    on_show = [entry for row in rows for entry in enumerate(chance.sample(row, min(ROW_LENGTH, len(row))))]
    on_show += [(0, card) for card in unowned if card.kind == "colony"]
    credits = game.seat(index).goods.credits
    affordable = [
        entry
        for entry in on_show
        if buying.price_of(entry[1], task, hand=False) <= credits and not entry[1].missing
    ]
    for column, wanted in sorted(affordable, key=lambda entry: _appeal(game, entry[1], chance), reverse=True):
        sector = chance.choice(buying.sectors_for(wanted, task))
        try:
            buying.terms(game, index, wanted, sector, task, hand=False)
        except RefusalError:
            continue
        return Buy(
            seat=index,
            turn=game.turn.number,
            pick=Pick(card=wanted.id, sector=sector),
            token=buying.may_have_token(game, wanted, task) and column < game.state.patrol[wanted.level - 1],
            task=task.id if task else None,
        )
    return None


def extra(game: Game, index: int, chance: Random) -> Command | None:
    """A Plutonium die, a forecast cube or an upgrade, now and then."""
    seat, turn = game.seat(index), game.turn.number
    price = chance.choice(PRICES)
    if seat.goods.tokens >= price and (
        bag := [die for die, left in extras.dice_left(game).items() for _ in range(left)]
    ):
        return BuyDie(seat=index, turn=turn, die=chance.choice(bag), price=price)
    if seat.cube_slots and seat.goods.credits >= seat.cube_slots[0] and chance.random() < 0.25:
        number = chance.choice([number for number in range(1, 7) if number not in seat.console.forecast])
        return BuyCube(seat=index, turn=turn, cost=seat.cube_slots[0], number=number)
    if seat.goods.income and chance.random() < 0.2 and (upgrades := deck(game, "upgrade")):
        wanted = chance.choice(upgrades)
        if (wanted.cost or 0) <= seat.goods.income:
            return Buy(seat=index, turn=turn, pick=Pick(card=wanted.id))
    return None


def _appeal(game: Game, wanted: Card, chance: Random) -> float:
    late = max(seat.goods.vp for seat in game.state.seats) >= _LATE
    if wanted.kind == "colony":
        return Goods.of(wanted.station.once).vp * (3 if late else 0.5)
    paid = Goods.of(wanted.station.rewards + wanted.deployed.rewards)
    return (
        (wanted.cost or 0) + CHANCES[wanted.sector or 1] * (paid.worth + 6 * paid.vp) + chance.uniform(0, 4)
    )
