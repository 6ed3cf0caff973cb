"""Plays the computer's seats, through the same commands as people, at a pace that they can follow."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from time import monotonic

from companion.games.commands import Command
from companion.games.messages import RefusalError
from companion.table.background import in_background
from companion.table.commands import Actor
from companion.table.history.snapshot import GameSnapshot
from companion.table.table import Table

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.2
_MOVE_SECONDS = 1.5
_REWARDS_SECONDS = 3.0  # long enough to read what a roll paid
_OTHER_DICE_SECONDS = 8.0  # for people to throw their Plutonium in the computer's turn
_UNDO_SECONDS = 15.0  # or nobody could undo past it

Act = Callable[[GameSnapshot, float], None]
"""Takes the game, and the seconds for which nothing has happened in it."""


@contextmanager
def autoplay(table: Table, *players: Act) -> Iterator[None]:
    """Give each of these a chance to act, several times a second while a game goes on."""

    def run(stopping: Event) -> None:
        last_entry, since = None, monotonic()
        while not stopping.wait(_TICK_SECONDS):
            for act in players:
                if (game := table.snapshot.game) is None or game.status.over:
                    break
                if game.recent[0] is not last_entry:
                    last_entry, since = game.recent[0], monotonic()
                try:
                    act(game, monotonic() - since)
                except RefusalError as refusal:  # a person got there first
                    logger.debug("The computer was refused: %s", refusal)
                except Exception:  # people can still play its seat
                    logger.exception("The computer could not move")

    with in_background("computer", run):
        yield


def pause(game: GameSnapshot) -> float:
    """The seconds to leave after the last thing that happened."""
    move = game.recent[0].move
    if game.head.redo is not None:
        return _UNDO_SECONDS
    return _REWARDS_SECONDS if move and move.is_roll else _MOVE_SECONDS


class ComputerPlayers:
    """Thinks once about each position, on a snapshot, and so never under the table's lock."""

    def __init__(self, table: Table, seed: str | None = None) -> None:
        self._table = table
        self._seed = seed or secrets.token_hex()
        self._thought_of: object = None
        self._plan: tuple[int, Command, float] | None = None

    def act(self, game: GameSnapshot, quiet_for: float) -> None:
        if self._thought_of is not game.recent[0]:
            self._thought_of, self._plan = game.recent[0], None
            self._plan = min(self._plans(game), key=lambda plan: plan[2], default=None)
        if self._plan and quiet_for >= self._plan[2]:
            (seat, command, _), self._plan = self._plan, None
            now = self._table.snapshot.game
            if now and now.recent[0] is game.recent[0]:
                self._table.submit(command, Actor(game.rules.names[seat]), game=game.id)

    def _plans(self, game: GameSnapshot) -> Iterator[tuple[int, Command, float]]:
        """Each seat's next command, with its delay. Only its own turn is taken slowly."""
        for seat in () if game.tray.blocked else game.status.computers:
            position = game.open_turn(seat) or game
            if command := game.rules.computer_move(position.state, seat, f"{self._seed}:{game.id}"):
                slow = game.status.active == seat or game.head.redo is not None
                yield seat, command, max(pause(game), _wait_for_dice(game)) if slow else 0


def _wait_for_dice(game: GameSnapshot) -> float:
    move = game.recent[0].move
    owned = any(need.owned for request in game.requests for need in request.needs)
    return _OTHER_DICE_SECONDS if owned and move and move.is_roll and not move.dice else 0
