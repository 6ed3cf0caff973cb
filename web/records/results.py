"""How each past game went."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from companion.games.messages import RefusalError
from companion.games.outline import Outline
from companion.games.space_base.cards.spreadsheet import write_rows
from companion.table.history.entries import GameSummary
from companion.table.table import Table
from web.games.catalogue import PAGES
from web.languages import translate

_COLUMNS = (
    "game",
    "date",
    "title",
    "mode",
    "story_card",
    "finished",
    "turns",
    "rounds",
    "minutes",
    "players",
)
_SEAT_COLUMNS = ("seat", "player", "started", "score", "place", "won")


@dataclass(frozen=True)
class SeatResult:
    seat: int
    name: str
    started: bool
    score: int | None
    place: int | None
    won: bool


@dataclass(frozen=True)
class GameResult:
    number: int
    rules: str
    summary: GameSummary
    outline: Outline

    @property
    def minutes(self) -> int | None:
        """The first release kept no time."""
        return max(1, round(self.summary.seconds / 60)) if self.summary.seconds else None

    @property
    def seats(self) -> list[SeatResult]:
        """Best first. A winner leads whatever the scores, as a card can win outright."""
        summary, scores = self.summary, self.outline.scores
        merits = [
            (seat in summary.winners, scores[seat] if scores else 0) for seat in range(len(summary.names))
        ]
        return [
            SeatResult(
                seat=seat,
                name=summary.names[seat],
                started=seat == self.outline.first,
                score=scores[seat] if scores else None,
                place=1 + sum(other > merit for other in merits) if scores and summary.over else None,
                won=seat in summary.winners,
            )
            for seat, merit in sorted(enumerate(merits), key=lambda pair: pair[1], reverse=True)
        ]


def results(table: Table) -> list[GameResult]:
    """Newest first."""
    return [
        GameResult(
            number, rules, summary, summary.outline or _outline(table, number, summary.model_dump_json())
        )
        for number, rules, summary in table.past_games()
        if rules in PAGES
    ]


def write_results(games: list[GameResult]) -> bytes:
    """A row for each player in each real game, oldest first."""
    rows = (row for game in reversed(games) if not game.summary.practice for row in _rows(game))
    return write_rows([_COLUMNS + _SEAT_COLUMNS, *rows])


def _rows(game: GameResult) -> Iterator[tuple[object, ...]]:
    summary, outline = game.summary, game.outline
    title, mode = translate(PAGES[game.rules].title), outline.mode and translate(outline.mode)
    played = (game.number, summary.started, title, mode, outline.story, int(summary.over))
    length = (summary.turn, outline.rounds, game.minutes, len(summary.names))
    for seat in sorted(game.seats, key=lambda seat: seat.seat):
        yield (
            *played,
            *length,
            seat.seat + 1,
            seat.name,
            int(seat.started),
            seat.score,
            seat.place,
            int(seat.won),
        )


@lru_cache(maxsize=1024)
def _outline(table: Table, number: int, _summary: str) -> Outline:
    """The first release stored none. The summary is in the key because a restore reuses numbers."""
    with suppress(RefusalError):
        game = table.past_game(number)
        return game.rules.outline(game.state)
    return Outline()
