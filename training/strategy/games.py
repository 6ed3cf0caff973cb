"""Many games of one kind, played in step, with the network making each choice."""

from typing import NamedTuple

import numpy as np

from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation import features, traits
from companion.games.space_base.evaluation.features import Clock, Seats
from companion.games.space_base.evaluation.network import Network, Prospects
from companion.games.space_base.evaluation.traits import REVERSE, Floats, Gain
from companion.games.space_base.model.saga import Mode
from training.strategy.consoles import SLOTS, WIDTH, Consoles, Flags, Ints, catalogue

ROW = 6
SHIPYARD = 3 * ROW
PRIZES = {Mode.SHROOM_DOOM: Goods(vp=3), Mode.TERRA_PROXIMA: Goods(income=1)}


class Kind(NamedTuple):
    mode: Mode
    players: int


class Games:
    """Seat 0 starts. Row `game * players + seat` of each array is that seat's."""

    def __init__(self, kind: Kind, count: int, network: Network, rng: np.random.Generator) -> None:
        self.mode, self.players, self.network, self.rng = kind.mode, kind.players, network, rng
        self.cards = cards = catalogue(kind.players, practice=kind.mode is not Mode.BASE)
        self.turn = 0
        self.bought = False
        self.track: list[int] = []
        """The level of each turn's overrun."""

        self.ids = np.arange(count)
        self.last_round = np.zeros(count, bool)
        self.won = np.full(count, -1)
        """The seat whose card has won the game."""
        levels = [np.flatnonzero(cards.level == level) for level in (1, 2, 3)]
        self.decks = np.stack(
            [
                rng.permuted(np.tile(deck, (count, 1)), axis=1)[:, np.arange(60) % len(deck)]
                for deck in levels
            ],
            1,
        )
        self.drawn = np.full((count, 3), ROW)
        others = [*cards.colonies, *(cards.upgrades if kind.mode is Mode.TERRA_PROXIMA else ())]
        self.on_sale = np.hstack([self.decks[..., :ROW].reshape(count, -1), np.tile(others, (count, 1))])
        self.tokens = np.zeros(self.on_sale.shape, np.float32)

        rows = count * kind.players
        self.consoles = Consoles.starting(rows, cards, PRIZES.get(kind.mode, Goods()))
        self.temperature = np.zeros(rows, np.float32)
        """How much chance of winning a seat gives up to try something else."""
        self.regret = np.zeros((rows, 2), np.float32)
        """The chance and lead that it has given up so."""
        self.luck = np.zeros((rows, 2), np.float32)
        """What the turn's roll was worth beyond the average one, at the early and the late prices."""
        self.closed = np.zeros((rows, WIDTH), bool)
        self.pay = np.zeros((rows, 2 * WIDTH, traits.PAID.stop), np.float32)
        """By spot, with its arrows followed; and so the next three."""
        self.charges = np.zeros((rows, 2 * WIDTH, SLOTS), np.float32)
        self.worth = np.zeros((rows, 2 * WIDTH, 2), np.float32)
        self.prizes = np.zeros((rows, 2 * WIDTH), np.float32)
        self.rivals = np.zeros((rows, features.RIVALS), np.float32)

    @property
    def rows(self) -> Ints:
        return np.arange(len(self.ids) * self.players)

    @property
    def active(self) -> Ints:
        return self.rows[self.turn % self.players :: self.players]

    def is_active(self, rows: Ints) -> Flags:
        active: Flags = rows % self.players == self.turn % self.players
        return active

    def keep(self, games: Flags) -> None:
        rows = self.rows[np.repeat(games, self.players)]
        self.consoles = self.consoles.take(rows)
        for name in ("ids", "last_round", "won", "decks", "drawn", "on_sale", "tokens"):
            setattr(self, name, getattr(self, name)[games])
        for name in (
            "temperature",
            "regret",
            "luck",
            "closed",
            "pay",
            "charges",
            "worth",
            "prizes",
            "rivals",
        ):
            setattr(self, name, getattr(self, name)[rows])

    def draw(self, games: Ints, levels: Ints | int) -> Ints:
        cards: Ints = self.decks[games, levels - 1, self.drawn[games, levels - 1] % self.decks.shape[-1]]
        self.drawn[games, levels - 1] += 1
        return cards

    def rearranged(self, rows: Ints) -> None:
        """Work out again what each spot pays."""
        consoles = self.consoles
        reach = consoles.reach(rows)
        board = consoles.board[rows, :REVERSE].reshape(len(rows), 2 * WIDTH, traits.TRAITS)
        self.pay[rows] = reach @ board[..., traits.PAID]
        self.worth[rows] = reach @ (board @ features.TRAIT_PRICES[:, features.EARLY :])
        self.charges[rows] = reach[np.arange(len(rows))[:, None], :, consoles.spots[rows]].transpose(0, 2, 1)
        self.prizes[rows] = reach[..., SECTOR_13] * (self.mode in PRIZES)
        self.closed[rows] = consoles.closed(rows)

    def seats(self, rows: Ints, consoles: Consoles) -> Seats:
        cards = self.cards
        closed = consoles.closed() if len(consoles.board) else self.closed[rows]
        unsold = self.on_sale[rows // self.players, SHIPYARD : SHIPYARD + len(cards.colonies)]
        colony_vp = cards.once[unsold, Gain.VP] * ~closed[:, cards.sector[cards.colonies]]
        return Seats(
            consoles.layout,
            consoles.goods,
            *consoles.stock(cards),
            consoles.plutonium,
            consoles.green,
            consoles.forecast,
            cards.cost[None, cards.colonies],
            colony_vp,
        )

    def clock(self, rows: Ints) -> Clock:
        players, playing = self.players, self.turn % self.players
        wait = (rows - playing - self.bought) % players + self.bought
        coming = np.flatnonzero(self.track[self.turn + 1 :])
        values = (
            players,
            wait,
            players - 1 - playing,
            self.bought,
            self.last_round[rows // players],
            self.mode is not Mode.BASE,
            len(coming),
            1 / (coming[0] + 1) if len(coming) else 0,
        )
        return Clock(*(np.full(len(rows), value, np.float32) for value in values))

    def rival_vp(self) -> Floats:
        vp = self.consoles.goods[:, Gain.VP].reshape(-1, self.players)
        second, best = np.sort(vp, axis=1)[:, -2:].T[..., None]
        rival: Floats = np.where(vp == best, second, best).reshape(-1)
        return rival

    def look_round(self) -> tuple[Seats, Clock]:
        """Let every seat see its rivals as they are now."""
        seats, clock = self.seats(self.rows, self.consoles), self.clock(self.rows)
        summaries = features.summary(seats, clock).reshape(len(self.ids), self.players, -1)
        others = np.nonzero(~np.eye(self.players, dtype=bool))[1]
        self.rivals = features.rival_features(
            summaries[:, others].reshape(len(self.rows), self.players - 1, -1)
        )
        return seats, clock

    def evaluate(self, rows: Ints, choices: Consoles) -> Prospects:
        if len(choices.board):
            choices.layout = features.layout_features(choices.board)
        seats = self.seats(rows, choices)
        return self.network.prospects(seats, self.clock(rows), self.rival_vp()[rows], self.rivals[rows])

    def choose(self, rows: Ints, choices: Consoles, *, explore: float = 1) -> Ints:
        """Give each seat one of its choices, and return their indexes. `rows` says whose each one is."""
        if not len(rows):
            return rows
        prospects = self.evaluate(rows, choices)
        noise = explore * self.temperature[rows] * self.rng.gumbel(size=len(rows))
        best, chosen = (best_of_each(rows, prospects.merit + extra) for extra in (0, noise))
        values = np.stack(prospects, axis=1)
        self.regret[rows[chosen]] += values[best] - values[chosen]
        self.consoles.put(rows[chosen], choices, chosen)
        if len(choices.board):
            self.rearranged(rows[chosen])
        return chosen


def best_of_each(rows: Ints, merit: Floats) -> Ints:
    order = np.lexsort((merit, rows))
    best: Ints = order[np.append(np.diff(rows[order]) != 0, True)]
    return best
