"""Which of a game's dice the profile knows nothing of yet."""

from collections.abc import Collection

from companion.games.dice import D6, DieKind
from companion.games.messages import Message, say
from companion.table.dice.feedback import declared_kinds
from companion.table.history.snapshot import GameSnapshot


def unlearnt(game: GameSnapshot | None, learnt: Collection[tuple[str, str]]) -> Message | None:
    """For Check-up. It names no die that the game has yet to reveal."""
    owned = {need.kind: need.owned for asked in (game.requests if game else ()) for need in asked.needs}
    names: list[Message | str] = []
    for kind in declared_kinds(game):
        if owned.get(kind.id):
            faces = [face for face in owned[kind.id] or () if (kind.id, face) not in learnt]
            names += [_name(kind, faces)] if faces else []
        elif not (kind is D6 or kind.extra or kind.spoiler or any(kind.id == each for each, _ in learnt)):
            names.append(kind.title)
    if not names:
        return None
    return say(
        "Not learnt yet: %(dice)s. The table reads them untaught, and asks once about a new symbol.",
        dice=tuple(names),
    )


def _name(kind: DieKind, faces: list[str]) -> Message:
    return say(
        "%(kind)s (%(face)s)", kind=kind.title, face=tuple(kind.face_names.get(face, face) for face in faces)
    )
