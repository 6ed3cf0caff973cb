"""Who gets advice and hints, and the card that each has marked. None of it is part of a game's log."""

from collections.abc import Callable, Mapping

from companion.games.model import Model, Versioned
from web.games.pages import Viewpoint
from web.services import services

_DOCUMENT = "coaching"
_PLAYERS_KEPT = 100


class Pupil(Model):
    marked: tuple[int, str] | None = None
    """A game, and the card that they mean to buy in it."""
    hints: bool = False
    shown: Mapping[str, tuple[int, int]] = {}
    """The game and turn in which each hint was."""


class Coaching(Versioned):
    """Players go by name, in any letter case, from game to game."""

    for_everyone: bool = True
    chosen: tuple[str, ...] = ()
    """Who is advised otherwise."""
    pupils: Mapping[str, Pupil] = {}

    def advises(self, name: str) -> bool:
        return self.for_everyone or name.casefold() in map(str.casefold, self.chosen)


def coaching() -> Coaching:
    return services().table.documents.recall(_DOCUMENT, Coaching)


def change(edit: Callable[[Coaching], Coaching]) -> None:
    services().table.documents.change(_DOCUMENT, Coaching, edit)


def is_advised(at: Viewpoint) -> bool:
    playing = at.seat is not None and not (at.game.status.over or at.game.rules.config.setup.dice_only)
    return playing and coaching().advises(_name(at))


def pupil(at: Viewpoint) -> Pupil:
    return coaching().pupils.get(_name(at)) or Pupil()


def marked_card(at: Viewpoint) -> str | None:
    marked = pupil(at).marked
    return marked[1] if marked and marked[0] == at.game.id else None


def change_pupil(at: Viewpoint, **changes: object) -> None:
    name = _name(at)

    def edit(old: Coaching) -> Coaching:
        others = [(other, kept) for other, kept in old.pupils.items() if other != name][-_PLAYERS_KEPT:]
        return old.replace(pupils={**dict(others), name: old.pupils.get(name, Pupil()).replace(**changes)})

    change(edit)


def _name(at: Viewpoint) -> str:
    assert at.seat is not None
    return at.game.rules.names[at.seat].casefold()
