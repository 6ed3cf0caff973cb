"""The child process: `python -m vision.worker.child SOCKET`."""

import errno
import logging
import os
import sys
import threading
from contextlib import closing
from multiprocessing.connection import Connection
from queue import SimpleQueue

import cv2

from vision.worker.libc import die_with_parent, share_one_heap
from vision.worker.messages import Call, LogMessage, Source
from vision.worker.status import CameraState, CameraStatus
from vision.worker.watcher import Watcher


def main(connection: Connection) -> None:
    die_with_parent()
    share_one_heap()
    logging.getLogger().addHandler(_ParentsLog(connection))
    cv2.setNumThreads(0)  # waking a pool costs more than the small pictures do
    source: Source = connection.recv()
    calls: SimpleQueue[Call] = SimpleQueue()
    threading.Thread(target=_receive, args=(connection, calls), daemon=True).start()
    try:
        with closing(source.open_camera()) as camera:
            try:
                Watcher(camera, source.profile, connection.send).run(calls)
            except OSError as error:
                connection.send(_failure(error))  # before closing, which can hang
    except OSError as error:
        connection.send(_failure(error))
    except Exception:
        logging.exception("The dice reader crashed")


class _ParentsLog(logging.Handler):
    """So that a bug report has what went wrong here."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def emit(self, record: logging.LogRecord) -> None:
        self._connection.send(LogMessage(record.levelno, self.format(record)))


def _receive(connection: Connection, calls: SimpleQueue[Call]) -> None:
    try:
        while True:
            calls.put(connection.recv())
    finally:
        os._exit(0)


def _failure(error: OSError) -> CameraStatus:
    return CameraStatus(
        CameraState.NONE if error.errno == errno.ENODEV else CameraState.FAULT,
        problem=str(error),
        problem_template=getattr(error, "text", str(error).replace("%", "%%")),
        problem_values=getattr(error, "values", {}),
    )


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
