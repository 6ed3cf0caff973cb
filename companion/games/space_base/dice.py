"""The dice in the box."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from companion.games.space_base.cards.effects import Effect, Effects, Icon
from companion.games.space_base.saga import Rule

BLUE = "blue"
CLEAR = "bonus"
PATROL = "patrol"
BLANK = "blank"
SHIP = "ship"
PRICES = (2, 3, 4)

Green = Literal["right", "left-right"]
PlutoniumKind = Literal["orange", "red", "pink", "green"]
Symbol = Annotated[
    str,
    StringConstraints(pattern=r"^((credit|income|vp)-[1-9]|bonus-roll|charge|patrol-ship|right|left-right)$"),
]

_ICON_OF_SYMBOL = {
    "credit": Icon.CREDITS,
    "income": Icon.INCOME,
    "vp": Icon.VP,
    "bonus-roll": Icon.BONUS_ROLL,
    "charge": Icon.PLACE_CHARGE,
    "patrol-ship": Icon.TOKENS,
}


class PlutoniumDie(NamedTuple):
    """A Plutonium die, known by its one symbol."""

    kind: PlutoniumKind
    face: Symbol

    @property
    def green(self) -> Green | None:
        return "right" if self.face == "right" else "left-right" if self.face == "left-right" else None

    @property
    def effects(self) -> Effects:
        """What a hit pays. A green die pays nothing: it moves to the console."""
        if self.green:
            return ()
        if self.face in _ICON_OF_SYMBOL:
            return (Effect(icon=_ICON_OF_SYMBOL[self.face]),)
        name, amount = self.face.split("-")
        return (Effect(icon=_ICON_OF_SYMBOL[name], amount=int(amount)),)


_SUPPLY: dict[PlutoniumKind, dict[str, int]] = {
    "orange": {
        "credit-3": 2, "credit-4": 2, "income-1": 2, "income-2": 1, "vp-2": 2, "vp-3": 2, "bonus-roll": 4,
    },
    "green": {"right": 7, "left-right": 3},
    "pink": {"credit-2": 3, "income-1": 1, "vp-1": 2},
    "red": {
        "credit-3": 1, "credit-4": 1, "credit-5": 1, "credit-6": 1,
        "income-1": 3, "income-2": 1, "income-3": 1,
        "vp-1": 2, "vp-2": 2, "vp-3": 2, "vp-4": 3,
        "bonus-roll": 2, "charge": 2, "patrol-ship": 2,
    },
}  # fmt: skip
_RULE_OF_KIND = {
    "orange": Rule.PLUTONIUM,
    "green": Rule.GREEN_DICE,
    "pink": Rule.SAGA_1_DICE,
    "red": Rule.SAGA_1_DICE,
}


@cache
def supply(rules: frozenset[Rule]) -> Mapping[PlutoniumDie, int]:
    """How many there are of each die that is in play."""
    return {
        PlutoniumDie(kind, face): count
        for kind, faces in _SUPPLY.items()
        if {Rule.PLUTONIUM, _RULE_OF_KIND[kind]} <= rules
        for face, count in faces.items()
    }
