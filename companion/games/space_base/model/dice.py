"""The dice in the box."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from companion.games.dice import BLANK as BLANK
from companion.games.dice import PIPS, DieKind
from companion.games.messages import Message, say, say_count
from companion.games.migrations import stored_by_name
from companion.games.space_base.cards.effects import Effect, Effects, Icon
from companion.games.space_base.model.saga import Rule

BLUE = "blue"
CLEAR = "bonus"
PATROL = "patrol"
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


@stored_by_name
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


_AMOUNTS = range(1, 10)
_REWARD_NAMES = {
    **{f"credit-{n}": say_count("%(num)s credit", "%(num)s credits", n) for n in _AMOUNTS},
    **{f"income-{n}": say("%(amount)s income", amount=n) for n in _AMOUNTS},
    **{f"vp-{n}": say("%(amount)s VP", amount=n) for n in _AMOUNTS},
    "bonus-roll": say("Bonus roll"),
    "charge": say("A charge"),
    "patrol-ship": say("Patrol ship"),
}
_ARROW_NAMES = {"right": say("Right"), "left-right": say("Left or right")}
_SHOW_PAIR = say(
    "Lay both dice in the tray with different faces up. Three photos cover them all. The rocket is the 1."
)


def _plutonium(kind: PlutoniumKind, title: Message, spoiler: Message | None = None) -> DieKind:
    names = _ARROW_NAMES if kind == "green" else _REWARD_NAMES
    return DieKind(
        kind,
        title,
        "symbol",
        (BLANK, *_SUPPLY[kind]),
        colour=kind,
        other_faces=tuple(face for face in names if face not in _SUPPLY[kind]),
        face_names=names,
        extra=_RULE_OF_KIND[kind] is Rule.SAGA_1_DICE,
        spoiler=spoiler,
    )


KINDS = (
    DieKind(BLUE, say("Blue dice"), "pips", PIPS, "blue", 2, (PATROL,), instructions=_SHOW_PAIR),
    DieKind(CLEAR, say("Clear dice"), "pips", PIPS, "clear", 2, instructions=_SHOW_PAIR),
    DieKind(
        PATROL,
        say("Patrol die"),
        "mark",
        (BLANK, SHIP),
        "black",
        1,
        (BLUE,),
        face_names={SHIP: say("Ship")},
        instructions=say("Take one photo with a blank up, and one of each ship."),
    ),
    _plutonium("orange", say("Orange dice")),
    _plutonium("green", say("Green dice"), spoiler=say("We have read story card 7")),
    _plutonium("red", say("Red dice")),
    _plutonium("pink", say("Pink dice")),
)
