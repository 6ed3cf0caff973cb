"""What a form for a card's figures starts with."""

from werkzeug.exceptions import NotFound

from companion.games.exobase import keys
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.figures import (
    AnyFigures,
    Founder,
    Hazard,
    Layout,
    Location,
    LocationLevel,
    Space,
    TaskCard,
    Trackers,
)
from companion.games.exobase.rulebook import PARTLY_KNOWN


def drafts(cards: FigureIndex, key: str) -> list[AnyFigures]:
    """The figures with this key and, for a new card, those of the space that is about to be used."""
    piece = _draft(cards, key)
    if isinstance(piece, Location) and not cards.level(piece.name, 1):
        return [piece, _draft(cards, keys.level(piece.name, 1))]
    if isinstance(piece, TaskCard) and not cards.spaces(piece.name, task=True):
        return [piece, _draft(cards, keys.space(piece.name, 1, task=True))]
    return [piece]


def _draft(cards: FigureIndex, key: str) -> AnyFigures:
    return cards.known.get(key) or PARTLY_KNOWN.get(key) or _blank(cards, key)


def _blank(cards: FigureIndex, key: str) -> AnyFigures:
    """Figures that have no default are left unset, so that the form cannot suggest a guess."""
    kind, _, rest = key.partition("/")
    first, _, last = rest.partition("/")
    match kind:
        case "location":
            return Location(name=rest)
        case "task":
            return TaskCard(name=rest)
        case "founder":
            return Founder(name=rest)
        case "level":
            level = LocationLevel.model_validate({"name": last, "number": first})
            # The rulebook gives a new location one cube, and an upgrade keeps what the level below needs.
            below = cards.level(level.name, level.number - 1)
            return level.replace(energy=below.energy if below else 1)
        case "space" | "task-space":
            return Space.model_validate({"name": last, "number": first, "task": kind == "task-space"})
        case "hazard":
            return Hazard.model_validate({"hardcore": first == "hardcore", "low": last, "high": last})
        case "trackers":
            return Trackers.model_construct(hardcore=first == "hardcore", last_day=0, green={})
        case "layout":
            return Layout.model_construct()  # type: ignore[call-arg]
    raise NotFound
