"""The buttons that the settings describe, and what each does."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from threading import RLock

from companion.devices.findings import Finding, Topic
from companion.devices.settings import BUTTONS
from companion.games.messages import RefusalError, say
from companion.table.commands import Actor, Undo
from companion.table.storage.documents import Documents
from companion.table.table import Table
from hardware.buttons import Action, Buttons
from hardware.computer import Computer
from hardware.errors import DeviceError
from vision.worker import CameraWorker

log = logging.getLogger(__name__)

_TOPIC = Topic(say("Buttons"))
_BUTTON = Actor(say("Button"))


def table_actions(table: Table, worker: CameraWorker, computer: Computer) -> Mapping[str, Action]:
    """By the name of each button's setting. A press that makes no sense now does nothing."""

    def end_turn() -> None:
        if (game := table.snapshot.game) and (command := game.rules.end_turn(game.state)):
            with suppress(RefusalError):
                table.submit(command, _BUTTON, game=game.id)

    def undo() -> None:
        with suppress(RefusalError):
            table.submit(Undo(), _BUTTON)

    def read_again() -> None:
        table.pause(False)
        worker.read_again()

    return {
        "end_turn": end_turn,
        "undo": undo,
        "read_again": read_again,
        "pause": lambda: table.pause(not table.snapshot.paused),
        "shut_down": computer.power_off,
    }


class ButtonController:
    def __init__(self, documents: Documents, actions: Mapping[str, Action]) -> None:
        self._documents = documents
        self._actions = actions
        self._lock = RLock()
        self._buttons: Buttons | None = None
        self._fault: DeviceError | None = None

    def follow_settings(self) -> None:
        with self._lock:
            self.close()
            pins: dict[str, int] = BUTTONS.load(self._documents).model_dump(exclude_none=True)
            taps = {pin: self._actions[name] for name, pin in pins.items() if name != "shut_down"}
            holds = {pin: self._actions[name] for name, pin in pins.items() if name == "shut_down"}
            try:
                self._buttons = Buttons(taps, holds) if pins else None
            except DeviceError as error:
                log.warning("%s", error)
                self._fault = error

    def close(self) -> None:
        with self._lock:
            if self._buttons:
                self._buttons.close()
            self._buttons = self._fault = None

    def finding(self) -> Finding:
        with self._lock:
            if self._fault:
                return _TOPIC.fault(self._fault)
            if self._buttons is None:
                return _TOPIC.note(say("None is set up."))
            if down := self._buttons.down:
                return _TOPIC.fault(
                    say(
                        "GPIO %(pin)s reads as pressed. If nobody is pressing it, check its wiring.",
                        pin=down[0],
                    )
                )
            return _TOPIC.good(say("Ready to be pressed."))
