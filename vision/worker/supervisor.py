"""Keeps a child running for one camera."""

import itertools
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from vision.dice import Throw
from vision.worker.messages import Alive, Answer, Call, LogMessage, Reply, Request, Source
from vision.worker.process import ChildProcess
from vision.worker.status import CameraState, CameraStatus

log = logging.getLogger(__name__)

HUNG = "The camera has stopped answering. Check its cable."
CRASHED = "The dice reader stopped unexpectedly, and is being restarted."
NO_CAMERA = "The camera is not ready."


class WorkerError(Exception):
    """The child could not do what it was asked."""


@dataclass(frozen=True)
class Timeouts:
    """In seconds."""

    frame: float = 10
    slow_work: float = 90
    first_retry: float = 1
    last_retry: float = 30
    """A child that lasts this long has also earned a quick retry."""


class Supervisor:
    """Restarts the child, ever more slowly, whenever it fails or falls silent."""

    def __init__(
        self,
        source: Source,
        timeouts: Timeouts,
        greeting: Callable[[], Request[Any]],
        report: Callable[[Throw | CameraStatus], None],
    ) -> None:
        self._source = source
        self._timeouts = timeouts
        self._greeting = greeting
        self._report = report
        self._status = CameraStatus(CameraState.STARTING)
        self._child: ChildProcess | None = None
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._awaited: dict[int, Future[Any]] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera-worker", daemon=True)

    @property
    def pid(self) -> int | None:
        return child.pid if (child := self._child) else None

    def start(self) -> None:
        self._report(self._status)
        self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
            if self._child:
                self._child.kill()
        if threading.current_thread() is not self._thread:
            self._thread.join(3)

    def tell(self, request: Request[Any]) -> None:
        with self._lock:
            child = self._child
        if child:
            child.send(Call(request))

    def ask(self, request: Request[Answer], timeout: float) -> Answer:
        reply: Future[Answer] = Future()
        with self._lock:
            if not (child := self._child) or not self._status.sees:
                raise WorkerError(NO_CAMERA)
            self._awaited[number := next(self._numbers)] = reply
        child.send(Call(request, number))
        try:
            return reply.result(timeout)
        except TimeoutError:
            raise WorkerError(HUNG) from None
        finally:
            with self._lock:
                self._awaited.pop(number, None)

    def _run(self) -> None:
        delay = self._timeouts.first_retry
        while not self._stopping.is_set():
            started = time.monotonic()
            try:
                self._listen(self._spawn())
            except TimeoutError:
                self._fail(HUNG)
            except (EOFError, OSError):
                if self._status.sees or not self._status.problem:
                    self._fail(CRASHED)
            finally:
                self._bury()
            if time.monotonic() - started > self._timeouts.last_retry:
                delay = self._timeouts.first_retry
            self._stopping.wait(delay)
            delay = min(2 * delay, self._timeouts.last_retry)

    def _spawn(self) -> ChildProcess:
        with self._lock:
            self._child = child = ChildProcess()
            child.send(self._source)
            child.send(Call(self._greeting()))
        return child

    def _listen(self, child: ChildProcess) -> None:
        timeout = self._timeouts.slow_work
        while not self._stopping.is_set():
            match child.receive(timeout):
                case Alive(busy):
                    timeout = self._timeouts.slow_work if busy else self._timeouts.frame
                case Reply() as reply:
                    self._deliver(reply)
                case LogMessage(level, text):
                    log.log(level, "%s", text)
                case CameraStatus() as status:
                    self._update(status)
                case Throw() as throw if not self._stopping.is_set():
                    self._report(throw)

    def _deliver(self, reply: Reply) -> None:
        with self._lock:
            awaited = self._awaited.pop(reply.number, None)
        if awaited and reply.error is None:
            awaited.set_result(reply.answer)
        elif awaited:
            awaited.set_exception(WorkerError(reply.error))

    def _fail(self, problem: str) -> None:
        failed = replace(self._status, state=CameraState.FAULT, problem=problem)
        self._update(replace(failed, problem_template=problem, problem_values={}))

    def _update(self, status: CameraStatus) -> None:
        if self._stopping.is_set():
            return
        if status.state is CameraState.FAULT and status.problem != self._status.problem:
            log.warning("%s", status.problem)
        self._status = status
        self._report(status)

    def _bury(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            unanswered, self._awaited = self._awaited, {}
        for awaited in unanswered.values():
            awaited.set_exception(WorkerError(NO_CAMERA))
        if child:
            child.close()
