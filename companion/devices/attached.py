"""The devices of a running table."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock

from flask import Flask

from companion.devices.buttons import ButtonController, table_actions
from companion.devices.camera import CameraController
from companion.devices.camera_switch import CameraSwitch
from companion.devices.checks import check_board, check_network, check_reader, check_storage
from companion.devices.networks import lasting_networks
from companion.devices.scene import TableScene
from companion.devices.settings import BUTTONS, CAMERA, STRIP
from companion.devices.status_file import keeping_status_file
from companion.devices.strip import StripController
from companion.games.messages import Message, RefusalError
from companion.lights import Lights, to_css
from hardware.board import Board
from hardware.cameras import CameraSource
from hardware.errors import DeviceError
from web.devices import LINKS, PI_LINKS, add_device_pages
from web.devices.card import Network
from web.devices.ports import Finding
from web.services import Services


@dataclass(frozen=True)
class AttachedDevices:
    camera: CameraController
    strip: StripController
    buttons: ButtonController
    lights: Lights
    board: Board
    services: Services
    _checking: Lock = field(default_factory=Lock)

    def findings(self) -> list[Finding]:
        return [self.camera.finding(), self.strip.finding(), self.buttons.finding()]

    def check_up(self) -> list[Finding]:
        folder = self.services.folder
        with self._checking:  # two at once would time each other
            reader = list(check_reader(folder))
        system = [check_storage(folder), check_network(self.services.address()), *check_board(self.board)]
        return [*self.findings(), *reader, *system]

    def networks(self) -> list[Network]:
        return lasting_networks(self.board, self.services.address())

    def power_off(self) -> None:
        try:
            self.board.power_off()
        except DeviceError as error:
            raise RefusalError(Message(text=error.text, values=error.values)) from error


@contextmanager
def attached_devices(
    app: Flask, services: Services, camera: CameraSwitch, override: CameraSource | None
) -> Iterator[None]:
    """Start whatever the settings ask for, follow their changes, and add the devices' pages."""
    table, board = services.table, Board()
    documents = table.documents
    lights = Lights(TableScene(table, camera.worker))
    services.strip = lambda: [to_css(pixel) for pixel in lights.pixels]
    services.links.extend(LINKS + PI_LINKS if board.model else LINKS)

    def practising() -> bool:
        return (game := table.snapshot.game) is not None and game.practice

    with ExitStack() as parts:
        devices = AttachedDevices(
            CameraController(documents, camera.worker, camera.use, override, practising),
            parts.enter_context(closing(StripController(documents, lights))),
            parts.enter_context(
                closing(ButtonController(documents, table_actions(table, camera.worker, board)))
            ),
            lights,
            board,
            services,
        )
        followers: dict[str, Callable[[], None]] = {
            CAMERA.name: devices.camera.follow_settings,
            STRIP.name: devices.strip.follow_settings,
            BUTTONS.name: devices.buttons.follow_settings,
        }
        for name, follow in followers.items():
            documents.watch(name, follow)
            follow()
        parts.enter_context(keeping_status_file(services.folder, devices.findings))
        add_device_pages(app, devices)
        yield
