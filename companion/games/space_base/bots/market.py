"""What is for sale, and a dealer that stands in for the real decks."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from companion.games.space_base.cards.card import Card
from companion.games.space_base.model.commands import Pick
from companion.games.space_base.model.dice import PRICES, PlutoniumDie
from companion.games.space_base.play import mining, picks
from companion.games.space_base.play.context import CardIndex, RulesContext
from companion.games.space_base.play.shipyard import LEVELS, ROW_LENGTH


@dataclass(frozen=True)
class Market:
    cards: tuple[str, ...] = ()
    """The ships, colonies and upgrades on offer."""
    tokens: frozenset[str] = frozenset()
    """Those that carry a patrol token."""
    dice: tuple[tuple[PlutoniumDie, int], ...] = ()
    """The Plutonium on offer, with its prices."""


class Dealer:
    """Keeps the shipyard from turn to turn. It goes by what the seats hold, so an undo cannot confuse it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._rows: dict[int, list[str]] = {level: [] for level in LEVELS}
        self._dice_drawn_at = -1, 0
        self._dice: tuple[tuple[PlutoniumDie, int], ...] = ()

    def market(self, game: RulesContext) -> Market:
        decks, owners = _decks(game.card_index, game.state.story, game.state.cards), game.owners()
        for level, row in self._rows.items():
            row[:] = [card for card in row if card not in owners and card in decks["ship", level]]
            if gap := ROW_LENGTH - len(row):
                deck = [card for card in decks["ship", level] if card not in owners and card not in row]
                row += self._rng.sample(deck, min(gap, len(deck)))
        others = (card for kind in ("colony", "upgrade") for card in decks[kind, 0] if card not in owners)
        rows = self._rows.values()
        return Market(
            (*(card for row in rows for card in row), *others),
            frozenset(
                card for row, count in zip(rows, game.state.patrol, strict=True) for card in row[:count]
            ),
            self._mining_station(game),
        )

    def _mining_station(self, game: RulesContext) -> tuple[tuple[PlutoniumDie, int], ...]:
        """We do not know its prices, so it offers one die at one price: anew each turn, and after a sale."""
        now = game.turn.number, sum(len(seat.dice) for seat in game.state.seats)
        if self._dice_drawn_at != now:
            bag = [die for die, left in mining.dice_left(game).items() for _ in range(left)]
            self._dice = ((self._rng.choice(bag), self._rng.choice(PRICES)),) if bag else ()
            self._dice_drawn_at = now
        return self._dice


def unseen(game: RulesContext, market: Market, level: int) -> list[Card]:
    """The ships still in a deck."""
    seen = {*game.owners(), *market.cards}
    deck = _decks(game.card_index, game.state.story, game.state.cards)["ship", level]
    return [card for name, card in deck.items() if name not in seen]


def draw(game: RulesContext, market: Market, rng: Random, level: int, count: int = 1) -> list[Pick]:
    ships = unseen(game, market, level)
    return [
        Pick(card=ship.id, sector=rng.choice(picks.printed_sectors(ship)))
        for ship in rng.sample(ships, min(count, len(ships)))
    ]


@lru_cache(maxsize=2)
def _decks(
    card_index: CardIndex, story: int, defined: tuple[Card, ...]
) -> defaultdict[tuple[str, int], dict[str, Card]]:
    """The complete cards, by kind and level."""
    decks: defaultdict[tuple[str, int], dict[str, Card]] = defaultdict(dict)
    for card in card_index.in_play(story, defined).values():
        if not card.missing:
            decks[card.kind, card.level][card.id] = card
    return decks
