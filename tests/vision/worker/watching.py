"""A worker whose news a test can wait for."""

import time
from queue import Queue

from vision.worker import CameraState, CameraWorker
from vision.worker.supervisor import Timeouts

PATIENCE = 60


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class WatchedWorker(CameraWorker):
    def __init__(self, frame_patience: float = PATIENCE) -> None:
        self.throws = Queue()
        self.statuses = []
        super().__init__(self.throws.put, self.statuses.append, Timeouts(frame_patience, first_retry=0.05))

    def next_throw(self):
        return self.throws.get(timeout=PATIENCE)

    def reaches(self, state: CameraState = CameraState.WATCHING):
        until(lambda: self.status.state is state)
        return self.status


def new_faces(throw):
    return sorted((lying.die.kind, lying.die.face) for lying in throw.dice if lying.new)
