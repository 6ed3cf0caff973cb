"""Who sits where, read once for all the pages that a change redraws."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from flask import current_app

from companion.table.history.boards import Instructions
from companion.table.history.snapshot import GameSnapshot
from companion.table.seating import SEATING, Badge, Seating
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage.documents import Documents
from web.presence import presence


@dataclass(frozen=True, eq=False)
class Roster:
    holders: Sequence[str | None]
    """The phone in each seat."""
    badges: Sequence[Badge]
    keeps_score: Sequence[bool]
    """Whether each seat's phone keeps its score, so that nobody need be told to move its counters."""
    anyone_answers: bool


class RosterCache:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._saves = 0
        self._read = lru_cache(maxsize=4)(self._load)
        for name in (SEATING, TABLE_SETTINGS):
            documents.watch(name, self._outdate)

    def of(self, game: GameSnapshot) -> Roster:
        return self._read(self._saves, game.id, tuple(game.rules.names))

    def _outdate(self) -> None:
        self._saves += 1

    def _load(self, _saves: int, game: int, names: tuple[str, ...]) -> Roster:
        seating = self._documents.load(SEATING, Seating)
        settings = self._documents.load(TABLE_SETTINGS, TableSettings)
        return Roster(
            seating.holders(names, game),
            seating.badges(names),
            seating.keeps_score(names),
            settings.anyone_answers,
        )


def roster(game: GameSnapshot) -> Roster:
    cache: RosterCache = current_app.extensions["rosters"]
    return cache.of(game)


def away_seats(game: GameSnapshot) -> tuple[int, ...]:
    """Those whose phones are not connected."""
    connected, holders = presence().connected(), enumerate(roster(game).holders)
    lost = (seat for seat, holder in holders if holder and holder not in connected)
    return tuple(seat for seat in lost if seat not in game.status.absent)


def phoneless_seats(game: GameSnapshot) -> list[int]:
    """Those that people play from the table screen."""
    holders = enumerate(roster(game).holders)
    return [seat for seat, holder in holders if holder is None and seat not in game.status.absent]


def told(game: GameSnapshot, seat: int | None) -> Instructions:
    """What a seat is to move, or for `None` what is to be moved in the middle of the table."""
    if seat in game.status.absent:  # it adds up for when they come back
        return Instructions()
    instructions = game.instructions(seat)
    moves_no_cubes = seat is not None and roster(game).keeps_score[seat]
    return instructions.without_cubes(game.rules, game.state) if moves_no_cubes else instructions
