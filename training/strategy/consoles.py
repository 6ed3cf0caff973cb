"""Space Base's cards and consoles as arrays, so that one step plays hundreds of games."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from companion.games.space_base.cards.card import SECTOR_13, SECTORS, Card
from companion.games.space_base.cards.catalogue import base_cards, practice_cards, starting_ship
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation import traits
from companion.games.space_base.evaluation.features import EARLY, TRAIT_PRICES, layout_features
from companion.games.space_base.evaluation.traits import DEPLOYED, GAINS, REVERSE, STATION, Floats, Gain

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

WIDTH = SECTOR_13 + 1
"""A spot's number is its sector, plus this if it is deployed. Spot 0 pays nothing."""
SLOTS = 8
"""How many cards of a console can hold charges."""
_ALL = slice(None)
_SECTORS = np.arange(WIDTH)


class Catalogue:
    """Card 0 is no card. A side's number is twice its card's, plus one if it is the deployed side."""

    def __init__(self, players: int, *, practice: bool) -> None:
        cards = [Card(id="none"), *base_cards().values(), *(practice_cards() if practice else ())]
        self.number = {card.id: number for number, card in enumerate(cards)}
        self.traits = np.array([traits.card_traits(card, players) for card in cards])
        self.once = np.array([traits.gains(card.station.once) for card in cards])
        self.cost = np.array([card.cost or 0 for card in cards], np.float32)
        self.sector = np.array([card.sector or SECTOR_13 for card in cards])
        self.level = np.array([card.level for card in cards])
        self.is_colony = np.array([card.kind == "colony" for card in cards])
        self.colonies = np.flatnonzero(self.is_colony)
        self.upgrades = np.flatnonzero([card.kind == "upgrade" for card in cards])
        abilities = [side.ability for card in cards for side in (card.station, card.deployed)]
        self.gains = np.array([traits.gains(each.effects if each else ()) for each in abilities])
        self.price = np.array([each.price(players) if each else 1 for each in abilities], np.float32)
        self.capacity = np.array([each.capacity(players) if each else 0 for each in abilities], np.float32)
        self.works = np.array(
            [[bool(each and each.works(own_turn=own)) for own in (False, True)] for each in abilities]
        )
        """By side, and by whether it is its owner's turn."""


@cache
def catalogue(players: int, *, practice: bool) -> Catalogue:
    return Catalogue(players, practice=practice)


@dataclass
class Consoles:
    """A row for each seat, or for each choice that a seat is weighing."""

    board: Floats
    layout: Floats
    goods: Floats
    owed: Floats
    sides: Ints
    """The sides that can hold charges, by slot."""
    spots: Ints
    cubes: Floats
    plutonium: Floats
    green: Floats
    forecast: Floats

    @classmethod
    def starting(cls, count: int, cards: Catalogue, prize: Goods) -> Self:
        board = traits.empty_board(prize)
        for sector in SECTORS:
            board[[STATION, REVERSE], sector] = cards.traits[cards.number[starting_ship(sector)]]

        def zeros(*shape: int) -> Floats:
            return np.zeros((count, *shape), np.float32)

        return cls(
            board=np.repeat(board[None], count, axis=0),
            layout=np.repeat(layout_features(board[None]), count, axis=0),
            goods=zeros(len(prize)),
            owed=zeros(GAINS),
            sides=np.zeros((count, SLOTS), np.int64),
            spots=np.zeros((count, SLOTS), np.int64),
            cubes=zeros(SLOTS),
            plutonium=zeros(GAINS),
            green=zeros(),
            forecast=zeros(),
        )

    def take(self, rows: Ints, *, board: bool = True) -> Self:
        """Copies. Choices that move no card can leave out the board, which is most of a row."""
        taken = {part.name: getattr(self, part.name)[rows] for part in fields(self)[1:]}
        return type(self)(board=self.board[rows] if board else self.board[:0], **taken)

    def put(self, rows: Ints, other: Self, chosen: Ints) -> None:
        for part in fields(self):
            if len(values := getattr(other, part.name)):
                getattr(self, part.name)[rows] = values[chosen]

    def gain(self, rows: Ints | slice, gains: Floats) -> None:
        """Counters move at once, and the rest is owed."""
        self.goods[rows] += gains[:, : Gain.BONUS_ROLL]
        self.owed[rows, Gain.BONUS_ROLL : gains.shape[1]] += gains[:, Gain.BONUS_ROLL :]

    def closed(self, rows: Ints | slice = _ALL) -> Flags:
        closed: Flags = self.board[rows, STATION, :, traits.COLONY : traits.OVERRUN + 1].sum(axis=-1) > 0
        return closed

    def deploy(self, rows: Ints, sectors: Ints, cards: Catalogue) -> None:
        """Turn over the ships that are stationed there."""
        self.board[rows, DEPLOYED, sectors] += self.board[rows, REVERSE, sectors]
        self.board[rows, STATION, sectors] = self.board[rows, REVERSE, sectors] = 0
        turned = self.spots[rows] == sectors[:, None]
        self.sides[rows] += turned
        self.spots[rows] += turned * WIDTH
        self.cubes[rows] = np.minimum(self.cubes[rows], cards.capacity[self.sides[rows]])

    def station(self, rows: Ints, card: Ints, sectors: Ints, cards: Catalogue) -> None:
        ships = sectors != SECTOR_13
        self.deploy(rows[ships], sectors[ships], cards)
        self.board[rows, STATION, sectors] += cards.traits[card, 0]
        self.board[rows, REVERSE, sectors] += cards.traits[card, 1]
        self.board[rows[~ships], DEPLOYED, SECTOR_13] += cards.traits[card[~ships], 0]
        self._hold(rows, 2 * card, sectors, cards)
        self.gain(rows, cards.once[card])

    def add_deployed(self, rows: Ints, card: Ints, sectors: Ints, cards: Catalogue) -> None:
        self.board[rows, DEPLOYED, sectors] += cards.traits[card, 1]
        self._hold(rows, 2 * card + 1, sectors + WIDTH, cards)

    def swap(self, rows: Ints, low: Ints, high: Ints) -> None:
        self.board[rows, :, low], self.board[rows, :, high] = (
            self.board[rows, :, high],
            self.board[rows, :, low],
        )
        sectors, step = self.spots[rows] % WIDTH, (high - low)[:, None]
        self.spots[rows] += step * (sectors == low[:, None]) - step * (sectors == high[:, None])

    def stock(self, cards: Catalogue) -> tuple[Floats, Floats]:
        """The gains that are ready, and those that are charging."""
        price = cards.price[self.sides]
        uses = np.floor(self.cubes / price)
        held = np.stack([uses, self.cubes / price - uses], axis=1) @ cards.gains[self.sides]
        return held[:, 0] + self.owed, held[:, 1]

    def reach(self, rows: Ints) -> Floats:
        """By row and spot, the spots that pay when a die goes there. Arrows go the way that is worth more."""
        board = self.board[rows, :REVERSE]
        ends = np.where(board[..., traits.RIGHT] > 0, SECTOR_13, _SECTORS)
        last = np.minimum.accumulate(ends[..., ::-1], axis=-1)[..., ::-1, None]
        first = np.maximum.accumulate(np.where(board[..., traits.LEFT] > 0, 1, _SECTORS), axis=-1)[..., None]
        here = _SECTORS[:, None]
        right, left = (here <= _SECTORS) & (last >= _SECTORS), (first <= _SECTORS) & (here >= _SECTORS)
        worth = board @ TRAIT_PRICES[:, EARLY, None]
        chain = np.where(right @ worth >= left @ worth, right, left)
        chain |= (right | left) & (board[..., traits.ARROWS, None] > 1)
        across = chain & (board[:, :, None, :, traits.ACROSS] > 0)
        across[..., 1:] |= (chain & (board[:, :, None, :, traits.ACROSS_RIGHT] > 0))[..., :-1]
        reach = np.block([[chain[:, 0], across[:, 0]], [across[:, 1], chain[:, 1]]]).astype(np.float32)
        reach[..., SECTOR_13] += reach[..., -1]  # sector 13 is one spot, from either side
        reach[..., -1] = 0
        return reach

    def _hold(self, rows: Ints, sides: Ints, spots: Ints, cards: Catalogue) -> None:
        wanted = cards.capacity[sides] + cards.capacity[sides | 1] > 0
        rows, slot = rows[wanted], np.argmin(self.sides[rows[wanted]], axis=1)
        self.sides[rows, slot], self.spots[rows, slot], self.cubes[rows, slot] = (
            sides[wanted],
            spots[wanted],
            0,
        )
