"""The demo: bots in the empty seats, throwing dice into the simulated tray."""

from random import Random
from threading import Lock
from time import monotonic
from typing import Any

from companion.devices.camera_switch import CameraSwitch
from companion.games.messages import RefusalError, say
from companion.games.rules import Bot
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.saga import MODE_GATES, Mode
from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.table.commands import Actor, IgnoreThrow
from companion.table.computer import pause
from companion.table.history.snapshot import GameSnapshot
from companion.table.seating import SEATING, Seating
from companion.table.table import Table

NAMES = ("Vega", "Rigel", "Lyra", "Altair")
_LEVELS = ("expert", "steady", "expert", "simple")
BOT = Actor(say("Bot"))

_PATIENCE_SECONDS = 15.0


def demo_setup(*, spoilers: bool) -> SpaceBaseSetup:
    """The saga's first game, which gives nothing away, or Shroom Doom."""
    mode = Mode.SHROOM_DOOM if spoilers else Mode.SAGA
    return SpaceBaseSetup(names=NAMES, mode=mode, story=MODE_GATES[mode], practice=True)


class DemoPlayers:
    """Idle unless a practice game is on the table. The table learns the dice from the reader alone."""

    def __init__(self, table: Table, camera: CameraSwitch, rng: Random | None = None) -> None:
        self._table = table
        self._camera = camera
        self._rng = rng or Random()
        self._lock = Lock()
        self._bots: dict[int, Bot[Any]] = {}
        self._thrown_for: tuple[int, int] | None = None
        self._thrown_at = 0.0

    def start(self, spoilers: bool = False) -> None:
        self._table.start(SpaceBase, demo_setup(spoilers=spoilers), BOT, practice=True)

    def resume_or_start(self, spoilers: bool = False) -> None:
        """Carry on with the demo on the table only if it is the one that was asked for."""
        game = self._table.snapshot.game
        playing = game is not None and game.practice and not game.status.over
        if not (game and playing and game.rules.config.setup == demo_setup(spoilers=spoilers)):
            self.start(spoilers)

    def throw(self) -> None:
        game = self._table.snapshot.game
        if game is None or not game.practice:
            raise RefusalError(say("The demo is not running."))
        with self._lock:
            self._throw(game)

    def act(self, game: GameSnapshot, quiet_for: float) -> None:
        if game.practice and quiet_for >= pause(game):
            with self._lock:
                self._act(game, quiet_for)

    def _act(self, game: GameSnapshot, quiet_for: float) -> None:
        holders = self._table.documents.load(SEATING, Seating).holders(game.rules.names, game.id)
        empty = [
            seat for seat, holder in enumerate(holders) if holder is None and seat not in game.status.absent
        ]
        if game.tray.queries and quiet_for > _PATIENCE_SECONDS:
            self._table.submit(IgnoreThrow(query=game.tray.queries[0].id), BOT, game=game.id)
            return
        for seat in empty:
            if command := self._bot(game).move(game.state, seat):
                self._table.submit(command, Actor(game.rules.names[seat]), game=game.id)
                return
        if game.awaited_roll and game.awaited_roll.seat in (None, *empty) and not game.tray.queries:
            self._throw(game)

    def _throw(self, game: GameSnapshot) -> None:
        """Throw once for each position, and again only if the reader has reported nothing for a while."""
        moment = (game.id, game.recent[0].id)
        lost = monotonic() - self._thrown_at > _PATIENCE_SECONDS and self._camera.worker.status.sees
        if moment == self._thrown_for and not lost:
            return
        dice = [die for roll in self._bot(game).throw(game.state) for die in roll.dice]
        if dice:
            self._thrown_for, self._thrown_at = moment, monotonic()
            self._camera.demo_tray.throw(dice)

    def _bot(self, game: GameSnapshot) -> Bot[Any]:
        if game.id not in self._bots:
            self._bots = {game.id: game.rules.bot_at(self._rng, _LEVELS)}
        return self._bots[game.id]
