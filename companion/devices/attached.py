"""The devices of a running table."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock

from companion.devices.buttons import ButtonController, table_actions
from companion.devices.camera import CameraController, UseCamera
from companion.devices.checks import check_computer, check_network, check_reader, check_storage
from companion.devices.findings import Finding, Topic, message_of
from companion.devices.journal import Journal, keeping_journal
from companion.devices.settings import BUTTONS, CAMERA, STRIP
from companion.devices.strip import StripController, TableScene
from companion.games.messages import Message, RefusalError, say
from companion.lights import Lights
from companion.table.dice.unlearnt import unlearnt
from companion.table.storage.folder import DataFolder
from companion.table.table import Table
from hardware.cameras import CameraSource
from hardware.computer import Computer
from hardware.errors import DeviceError
from vision.worker import CameraWorker


@dataclass(frozen=True)
class Devices:
    camera: CameraController
    strip: StripController
    buttons: ButtonController
    lights: Lights
    computer: Computer
    journal: Journal
    unlearnt: Callable[[], Message | None]
    _checking: Lock = field(default_factory=Lock)

    def findings(self) -> list[Finding]:
        dice = [Topic(say("Dice")).note(text)] if (text := self.unlearnt()) else []
        return [self.camera.finding(), *dice, self.strip.finding(), self.buttons.finding()]

    def check_up(self, folder: DataFolder, address: str) -> list[Finding]:
        """Everything that can be checked. It takes a few seconds."""
        with self._checking:  # two at once would time each other
            reader = list(check_reader(folder))
        system = [check_storage(folder), check_network(address), *check_computer(self.computer)]
        return [*self.findings(), *reader, *system]

    def power_off(self) -> None:
        try:
            self.computer.power_off()
        except DeviceError as error:
            raise RefusalError(message_of(error)) from error


@contextmanager
def attached_devices(
    table: Table,
    worker: CameraWorker,
    use_camera: UseCamera,
    override: CameraSource | None,
) -> Iterator[Devices]:
    """Start whatever the settings ask for, and follow their changes."""
    computer, documents = Computer(), table.documents
    lights = Lights(TableScene(table, worker))

    def practising() -> bool:
        return (game := table.snapshot.game) is not None and game.practice

    with ExitStack() as parts:
        devices = Devices(
            parts.enter_context(
                closing(CameraController(documents, worker, use_camera, override, practising))
            ),
            parts.enter_context(closing(StripController(documents, lights))),
            parts.enter_context(closing(ButtonController(documents, table_actions(table, worker, computer)))),
            lights,
            computer,
            parts.enter_context(keeping_journal()),
            lambda: unlearnt(table.snapshot.game, worker.status.learnt) if worker.status.sees else None,
        )
        followers: dict[str, Callable[[], None]] = {
            CAMERA.name: devices.camera.follow_settings,
            STRIP.name: devices.strip.follow_settings,
            BUTTONS.name: devices.buttons.follow_settings,
        }
        for name, follow in followers.items():
            documents.watch(name, follow)
            follow()
        yield devices
