"""The kinds of dice that the pages offer to teach, as the game declares them."""

from companion.games.catalogue import GAMES
from companion.games.dice import BLANK, DieKind
from companion.games.messages import Message, say

_INSTRUCTIONS = {
    "pips": say("Lay a few dice in the tray, apart, until each face has been shown, and any emblem twice."),
    "mark": say("Take one photo with a blank up, and two with the mark in different places."),
    "symbol": say(
        "Lay these dice in the tray, apart: most with their symbol up, and two blank. "
        "Then move them about and take a second photo."
    ),
}
_NAME_EACH = say("Lay these dice in the tray, apart, and name each face.")
_BLANK = say("Blank")


class KindMenu:
    def __init__(self, declared: tuple[DieKind, ...]) -> None:
        self.usual = [kind for kind in declared if not (kind.extra or kind.spoiler)]
        self.others = [kind for kind in declared if kind not in self.usual]
        every = (*(kind for rules in GAMES.values() for kind in rules.dice), *declared)
        self._by_id = {kind.id: kind for kind in every}

    def called(self, name: str) -> DieKind:
        """A kind that no game declares has no faces: its owner names each one."""
        return self._by_id.get(name) or DieKind(name, name, "symbol", (), instructions=_NAME_EACH)

    def instructions(self, kind: DieKind) -> Message:
        return kind.instructions or _INSTRUCTIONS[kind.marks]

    def face_name(self, kind: str, face: str) -> Message | str:
        return _BLANK if face == BLANK else self.called(kind).face_names.get(face, face)
