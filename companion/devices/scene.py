"""The table as the lights see it."""

from dataclasses import replace

from companion.lights import Scene
from companion.table.history.snapshot import GameSnapshot
from companion.table.seating import RGB, SEATING, Seating
from companion.table.table import Table
from vision.worker import CameraState, CameraWorker


class TableScene:
    """Asked many times a second, so the scene is worked out only when the table has changed."""

    def __init__(self, table: Table, worker: CameraWorker) -> None:
        self._table = table
        self._worker = worker
        self._version: int | None = None
        self._scene = Scene()

    def __call__(self) -> Scene:
        snapshot = self._table.snapshot
        if snapshot.version != self._version:
            self._scene = self._scene_of(snapshot.game) if snapshot.game else Scene()
            self._version = snapshot.version
        moving = self._worker.status.state is CameraState.MOVING
        return replace(self._scene, paused=snapshot.paused, reading=moving and not snapshot.paused)

    def _scene_of(self, game: GameSnapshot) -> Scene:
        badges = self._table.documents.load(SEATING, Seating).badges(game.rules.names)
        players = tuple(RGB[badge.colour] for badge in badges)
        return Scene(
            game.status, game.cues, players, unsure=bool(game.tray.queries), blocked=game.tray.blocked
        )
