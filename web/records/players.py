"""Each player's record in one game's finished plays."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from web.records.results import GameResult, SeatResult


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    games: int
    wins: int
    best: int | None
    average: float | None
    streak: int
    """The most wins in a row."""

    @classmethod
    def of(cls, seats: list[SeatResult]) -> "PlayerRecord":
        """From a player's results, newest first."""
        scores = [seat.score for seat in seats if seat.score is not None]
        runs = (len(list(run)) for won, run in groupby(seat.won for seat in seats) if won)
        return cls(
            name=seats[0].name,
            games=len(seats),
            wins=sum(seat.won for seat in seats),
            best=max(scores, default=None),
            average=fmean(scores) if scores else None,
            streak=max(runs, default=0),
        )


def records(games: Iterable[GameResult]) -> dict[str, list[PlayerRecord]]:
    """By the id of the rules, with the most wins first. A player is a name, in any letter case."""
    seats: defaultdict[str, defaultdict[str, list[SeatResult]]] = defaultdict(lambda: defaultdict(list))
    for game in games:
        if game.summary.over and not game.summary.practice:
            for seat in game.seats:
                seats[game.rules][seat.name.casefold()].append(seat)
    return {
        rules: sorted(map(PlayerRecord.of, players.values()), key=lambda record: (-record.wins, record.games))
        for rules, players in seats.items()
    }
