"""Where a seat stands in the game, as far as that decides what a reward is worth."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, sqrt

from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.goods import Goods, Preference
from companion.games.space_base.model.setup import GOAL

_TYPICAL_TURNS = 55
"""A bot game's length at any number of players. Its leader's VP grow with the square of the turn."""


@dataclass(frozen=True)
class Outlook:
    """Taken before the roll has paid anybody."""

    players: int
    goods: Goods
    rival_vp: int = 0
    """The most that another seat has."""
    preference: Preference = "balanced"
    turns_after: int = 0
    """How many turns of this round follow this one."""
    turns_to_buy: int | None = None
    """How many turns away the seat's purchase of this round is: 0 for now, `None` once it has gone by."""
    last_round: bool = False
    prolonged: bool = False
    """Whether a card will call the end of the game off."""
    colonies: tuple[tuple[int, int], ...] = ()
    """The cost and VP of each that the seat could buy."""
    prizes: tuple[Goods, ...] = ()
    """What the sector 13 board offers, of which one is taken."""

    @cached_property
    def rounds_left(self) -> int:
        """After this one. An estimate, until the last round."""
        if self.last_round:
            return int(self.prolonged)
        lead = min(GOAL - 1, max(self.goods.vp, self.rival_vp))
        turns = _TYPICAL_TURNS * (1 - sqrt(lead / GOAL))
        return max(1, ceil((turns - self.turns_after) / self.players))

    @property
    def rolls_left(self) -> int:
        return self.rounds_left * self.players + self.turns_after

    @property
    def buys_left(self) -> int:
        return self.rounds_left + (self.turns_to_buy is not None)

    def wins_with(self, vp: int) -> bool:
        """Whether gaining this many VP ends the game with this turn, and in the lead."""
        total = self.goods.vp + vp
        ends = not self.turns_after and not self.prolonged and (self.last_round or total >= GOAL)
        return ends and total > self.rival_vp


@lru_cache(maxsize=64)
def colonies_for(open_sectors: frozenset[int], for_sale: tuple[Card, ...]) -> tuple[tuple[int, int], ...]:
    """The cost and VP of each colony among these cards that has an open sector."""
    return tuple(
        (card.cost, Goods.of(card.station.once).vp)
        for card in for_sale
        if card.kind == "colony" and card.cost and card.sector in open_sectors
    )
