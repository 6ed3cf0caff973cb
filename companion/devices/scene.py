"""The table as the lights see it."""

from dataclasses import replace

from companion.lights import Scene
from companion.table.history.snapshot import GameSnapshot
from companion.table.table import Table
from vision.worker import CameraState, CameraWorker


class TableScene:
    """Asked many times a second, so the game's cues are worked out only when the game has changed."""

    def __init__(self, table: Table, worker: CameraWorker) -> None:
        self._table = table
        self._worker = worker
        self._game: GameSnapshot | None = None
        self._scene = Scene()

    def __call__(self) -> Scene:
        game = self._table.snapshot.game
        if game is not self._game:
            self._game, self._scene = game, _scene_of(game) if game else Scene()
        return replace(self._scene, reading=self._worker.status.state is CameraState.MOVING)


def _scene_of(game: GameSnapshot) -> Scene:
    cues, seats = game.rules.cues(game.state), len(game.rules.names)
    return Scene(game.status, cues, seats, unsure=bool(game.tray.queries), blocked=game.tray.blocked)
