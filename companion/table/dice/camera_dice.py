"""Finds which of the camera's dice lie behind the game's latest rolls."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from companion.games.commands import Face, Roll
from companion.table.history.entries import Entry
from companion.table.history.snapshot import GameSnapshot

_MOVES_SEARCHED = 40


class CameraDie(NamedTuple):
    id: str
    shows: Face
    roll: str
    """The key of the roll that holds it."""
    place: int


def camera_dice_of(entry: Entry) -> list[CameraDie]:
    if not (entry.move and entry.move.dice) or entry.move.void:
        return []
    roll = Roll.model_validate(entry.move.command)
    pairs = enumerate(zip(entry.move.dice, roll.dice, strict=False))
    return [CameraDie(id_, face, roll.key, place) for place, (id_, face) in pairs]


def latest_camera_dice(game: GameSnapshot) -> Iterator[CameraDie]:
    """Newest roll first."""
    for entry in islice(game.line(), _MOVES_SEARCHED):
        yield from camera_dice_of(entry)
