"""The kinds of dice that the pages offer to teach, and what they call each face."""

from dataclasses import dataclass

from companion.games.dice import PIPS
from companion.games.messages import Message, say, say_count
from companion.games.space_base.dice import BLANK, BLUE, CLEAR, PATROL, SHIP, supply
from companion.games.space_base.saga import Rule

_AMOUNTS = range(1, 10)
_FACE_NAMES = {
    BLANK: say("Blank"),
    **{f"credit-{n}": say_count("%(num)s credit", "%(num)s credits", n) for n in _AMOUNTS},
    **{f"income-{n}": say("%(amount)s income", amount=n) for n in _AMOUNTS},
    **{f"vp-{n}": say("%(amount)s VP", amount=n) for n in _AMOUNTS},
    "bonus-roll": say("Bonus roll"),
    "charge": say("A charge"),
    "patrol-ship": say("Patrol ship"),
}
_REWARDS = tuple(_FACE_NAMES)
_FACE_NAMES |= {SHIP: say("Ship"), "right": say("Right"), "left-right": say("Left or right")}

_SHOW_PIPS = say(
    "Lay both dice in the tray with different faces up. Three photos cover them all. The rocket is the 1."
)
_SHOW_SYMBOLS = say(
    "Lay these dice in the tray, apart: most with their symbol up, and two blank. "
    "Then move them about and take a second photo."
)


@dataclass(frozen=True)
class Kind:
    id: str
    title: Message | str
    instructions: Message
    expected: tuple[str, ...] = ()
    """The faces that the box's dice have."""
    unusual: tuple[str, ...] = ()
    """Other faces that the game understands. With neither, the owner names each face."""


def _plutonium(kind: str, title: Message, unusual: tuple[str, ...] = _REWARDS) -> Kind:
    expected = (BLANK, *(die.face for die in supply(frozenset(Rule)) if die.kind == kind))
    return Kind(kind, title, _SHOW_SYMBOLS, expected, tuple(face for face in unusual if face not in expected))


USUAL = (
    Kind(BLUE, say("Blue dice"), _SHOW_PIPS, PIPS),
    Kind(CLEAR, say("Clear dice"), _SHOW_PIPS, PIPS),
    Kind(
        PATROL, say("Patrol die"), say("Take one photo with a blank up, and one of each ship."), (BLANK, SHIP)
    ),
    _plutonium("orange", say("Orange dice")),
)
SECRET = _plutonium("green", say("Green dice"), ())
"""A spoiler: no page names it until the host asks for it."""
FROM_SAGA_1 = (_plutonium("red", say("Red dice")), _plutonium("pink", say("Pink dice")))


def kind_called(name: str) -> Kind:
    known = {kind.id: kind for kind in (*USUAL, SECRET, *FROM_SAGA_1)}
    return known.get(name) or Kind(name, name, say("Lay these dice in the tray, apart, and name each face."))


def face_name(face: str) -> Message | str:
    return _FACE_NAMES.get(face, face)
