"""The child process: `python -m vision.worker.child`."""

import errno
import logging
import os
import threading
from contextlib import closing
from queue import SimpleQueue
from typing import cast

import cv2

from vision.worker.libc import die_with_parent, share_one_heap
from vision.worker.messages import Call, LogMessage, Source
from vision.worker.process import Channel, channel_to_parent
from vision.worker.status import CameraState, CameraStatus
from vision.worker.watcher import Watcher


def main(parent: Channel) -> None:
    die_with_parent()
    share_one_heap()
    logging.getLogger().addHandler(_ParentsLog(parent))
    cv2.setNumThreads(0)  # waking a pool costs more than the small pictures do
    source = cast(Source, parent.receive())
    calls: SimpleQueue[Call] = SimpleQueue()
    threading.Thread(target=_receive, args=(parent, calls), daemon=True).start()
    try:
        with closing(source.open_camera()) as camera:
            try:
                Watcher(camera, source.profile, parent.send).run(calls)
            except OSError as error:
                parent.send(_failure(error))  # before closing, which can hang
    except OSError as error:
        parent.send(_failure(error))
    except Exception:
        logging.exception("The dice reader crashed")


class _ParentsLog(logging.Handler):
    """So that a bug report has what went wrong here."""

    def __init__(self, parent: Channel) -> None:
        super().__init__()
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        self._parent.send(LogMessage(record.levelno, self.format(record)))


def _receive(parent: Channel, calls: SimpleQueue[Call]) -> None:
    """The pipe closes however the parent ends, and this process ends with it."""
    try:
        while True:
            calls.put(cast(Call, parent.receive()))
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
    try:
        main(channel_to_parent())
    finally:
        os._exit(0)  # a thread is still reading the pipe, which an orderly exit would try to close
