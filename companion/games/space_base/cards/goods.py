"""The four counters, and what they are worth to a player."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from companion.games.migrations import stored_by_name
from companion.games.space_base.cards.effects import GOODS, Effect

Counter = Literal["credits", "income", "vp", "tokens"]
COUNTERS: tuple[Counter, ...] = get_args(Counter)
Preference = Literal["balanced", "credits", "income", "vp"]

WORTH = {"credits": 1, "income": 3, "vp": 3, "tokens": 2}
"""Our own rough exchange rates, in credits. They order a cure and measure luck, and decide no rule."""


@stored_by_name
class Goods(NamedTuple):
    credits: int = 0
    income: int = 0
    vp: int = 0
    tokens: int = 0

    @classmethod
    def of(cls, effects: Iterable[Effect]) -> Goods:
        amounts = [0] * len(GOODS)
        for effect in effects:
            if effect.icon in GOODS:
                amounts[GOODS.index(effect.icon)] += effect.amount
        return cls(*amounts)

    @classmethod
    def only(cls, counter: Counter, amount: int) -> Goods:
        return cls(**{counter: amount})

    def count_of(self, counter: Counter) -> int:
        return self[COUNTERS.index(counter)]

    def plus(self, other: Goods, times: int = 1) -> Goods:
        return Goods(
            self.credits + times * other.credits,
            self.income + times * other.income,
            self.vp + times * other.vp,
            self.tokens + times * other.tokens,
        )

    def minus(self, other: Goods) -> Goods:
        return self.plus(other, -1)

    @property
    def worth(self) -> int:
        return sum(rate * amount for rate, amount in zip(WORTH.values(), self, strict=True))

    def preferred(self, preference: Preference) -> int:
        """How much there is of what the player wants above all."""
        return 0 if preference == "balanced" else self.count_of(preference)
