"""After the game: each seat's chance of winning turn by turn, and what moved it."""

from collections import deque
from collections.abc import Iterator
from threading import Lock

from companion.games.commands import Command
from companion.games.space_base import SpaceBase
from companion.games.space_base.play.context import RulesContext
from companion.table.history.snapshot import GameSnapshot
from web.games.pages import Context
from web.games.space_base.chart import line_chart

_TELLING = Lock()
_latest: deque[tuple[object, Context]] = deque(maxlen=1)


def story(game: GameSnapshot) -> Context | None:
    """Not before the end, when it would be advice."""
    assert isinstance(game.rules, SpaceBase)
    if not (game.status.over and game.status.turn) or game.rules.config.setup.dice_only:
        return None
    with _TELLING:  # every phone asks at once, and the answer takes a Pi seconds
        if not _latest or _latest[0][0] != (game.recent, game.state):
            _latest.append(((game.recent, game.state), _tell(game, game.rules)))
        return _latest[0][1]


def _tell(game: GameSnapshot, rules: SpaceBase) -> Context:
    from companion.games.space_base.strategy.review import review  # only now, as it brings NumPy

    told = review(_history(game, rules))
    percentages = [[round(100 * chance) for chance in seat.chances] for seat in told.seats]
    return {
        "seats": told.seats,
        "chart": line_chart(percentages, 25),
        "cards": rules.context(game.state).cards,
    }


def _history(game: GameSnapshot, rules: SpaceBase) -> Iterator[tuple[Command | None, RulesContext]]:
    """From the opening or, for a game that was begun without us, from where we joined it."""
    moves = [entry for entry in reversed(list(game.line())) if not entry.played.void]
    begun = not rules.config.setup.in_progress
    for entry in moves:
        context = rules.context(game.log.state(entry.id))
        if begun := begun or context.turn.number > 0:
            yield game.log.command(entry.played) if entry.played.parent else None, context
