"""The icons that a card can show, and how each is written."""

import re
from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from companion.games.messages import say
from companion.games.model import Model


class Icon(StrEnum):
    CREDITS = "credits"
    INCOME = "income"
    VP = "vp"
    TOKENS = "tokens"
    BONUS_ROLL = "bonus-roll"
    CLAIM = "claim"
    BUY = "buy"
    BUY_INTO = "buy-into"
    SEARCH = "search"
    PLACE_CHARGE = "place-charge"
    MOVE_CHARGE = "move-charge"
    EXCHANGE = "exchange"
    SWAP_SIDES = "swap-sides"
    DEPLOY_ANY = "deploy-any"
    MOVE_DEPLOYED = "move-deployed"
    SWAP = "swap"
    OTHERS_LOSE = "others-lose"
    WIN = "win"
    LEFT = "left"
    RIGHT = "right"
    EITHER = "either"
    UP = "up"
    DOWN = "down"
    UP_RIGHT = "up-right"
    DOWN_RIGHT = "down-right"
    SHIFT = "shift"
    SHIFT_FAR = "shift-far"
    SHIFT_EITHER = "shift-either"
    MODIFY_DIE = "modify-die"
    DOUBLE = "double"
    SET_DIE = "set-die"
    REROLL = "reroll"
    DOUBLE_BONUS = "double-bonus"
    OWN_ROLL = "own-roll"
    PROLONG = "prolong"
    MANUAL = "manual"


_NOTATION = {icon: icon.replace("-", "") for icon in Icon} | {
    Icon.CREDITS: "{amount}c",
    Icon.INCOME: "{amount}i",
    Icon.VP: "{amount}v",
    Icon.TOKENS: "{amount}p",
    Icon.CLAIM: "claim{amount}xL{level}",
    Icon.BUY: "buy{amount}",
    Icon.BUY_INTO: "buyinto{low}-{high}",
    Icon.SWAP: "swap{low}-{high}",
    Icon.OTHERS_LOSE: "others-{amount}v",
    Icon.SHIFT: "shift+1",
    Icon.SHIFT_FAR: "shift+1or2",
    Icon.SHIFT_EITHER: "shift+-1",
}
_PATTERNS = {
    icon: re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[0-9]+)", re.escape(notation)), re.IGNORECASE)
    for icon, notation in _NOTATION.items()
}
FIGURES = {icon: tuple(pattern.groupindex) for icon, pattern in _PATTERNS.items()}
"""Which of an effect's fields each icon uses."""

GOODS = (Icon.CREDITS, Icon.INCOME, Icon.VP, Icon.TOKENS)
ARROWS = (Icon.LEFT, Icon.RIGHT, Icon.EITHER, Icon.UP, Icon.DOWN, Icon.UP_RIGHT, Icon.DOWN_RIGHT)
ALLOCATING = (Icon.SHIFT, Icon.SHIFT_FAR, Icon.SHIFT_EITHER, Icon.MODIFY_DIE, Icon.DOUBLE)
"""Abilities that are spent as part of taking a roll."""
FOLLOW_UPS = (
    Icon.BONUS_ROLL,
    Icon.CLAIM,
    Icon.BUY,
    Icon.BUY_INTO,
    Icon.SEARCH,
    Icon.PLACE_CHARGE,
    Icon.MOVE_CHARGE,
    Icon.EXCHANGE,
    Icon.SWAP_SIDES,
    Icon.DEPLOY_ANY,
)
"""Effects that leave their owner something to do."""
SHOPPING = (Icon.CLAIM, Icon.BUY, Icon.BUY_INTO, Icon.SEARCH)
"""Follow-ups that end with a new card."""
_IMMEDIATE = (*GOODS, *FOLLOW_UPS, Icon.MOVE_DEPLOYED, Icon.SWAP, Icon.OTHERS_LOSE, Icon.WIN, Icon.MANUAL)

ICONS_FOR = {
    "rewards": (*GOODS, *ARROWS, *FOLLOW_UPS, Icon.MANUAL),
    "ability": (*_IMMEDIATE, *ALLOCATING, Icon.SET_DIE, Icon.REROLL),
    "once": _IMMEDIATE,
    "ongoing": (Icon.SET_DIE, Icon.SWAP_SIDES, Icon.DOUBLE_BONUS, Icon.OWN_ROLL, Icon.PROLONG, Icon.MANUAL),
    "hard_way": GOODS,
}
"""What the engine can run in each part of a card."""


class Effect(Model):
    icon: Icon
    amount: int = Field(default=1, ge=1, le=99)
    level: int = Field(default=1, ge=1, le=3)
    low: int = Field(default=1, ge=1, le=12)
    high: int = Field(default=12, ge=1, le=12)

    @model_validator(mode="before")
    @classmethod
    def _drop_unused_figures(cls, fields: object) -> object:
        if not isinstance(fields, dict) or str(fields.get("icon")) not in FIGURES:
            return fields
        unused = {"amount", "level", "low", "high"}.difference(FIGURES[fields["icon"]])
        return {name: value for name, value in fields.items() if name not in unused}

    @model_validator(mode="after")
    def _check_figures(self) -> Self:
        if self.low >= self.high:
            raise ValueError(say("%(effect)s must name the lower sector first.", effect=str(self)))
        if self.icon in SHOPPING and self.amount > 6:
            raise ValueError(say("%(effect)s takes more cards than a shipyard row holds.", effect=str(self)))
        return self

    @classmethod
    def parse(cls, word: str) -> Self:
        for icon, pattern in _PATTERNS.items():
            if match := pattern.fullmatch(word):
                return cls.model_validate({"icon": icon, **match.groupdict()})
        raise ValueError(
            say("“%(word)s” is no effect that we know. Write it as a reminder instead.", word=word[:40])
        )

    def __str__(self) -> str:
        return _NOTATION[self.icon].format_map(self.__dict__)


Effects = tuple[Effect, ...]
