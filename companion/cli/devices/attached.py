"""The devices of a running table."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from threading import Lock

from flask import Flask

from companion.cli.devices.bulletin import keeping_bulletin
from companion.cli.devices.buttons import ChosenButtons, table_actions
from companion.cli.devices.camera import ChosenCamera
from companion.cli.devices.checks import check_board, check_network, check_reader, check_storage
from companion.cli.devices.networks import lasting_networks
from companion.cli.devices.scene import TableScene
from companion.cli.devices.strip import ChosenStrip
from companion.cli.table_camera import TableCamera
from companion.games.messages import Message, RefusalError
from companion.lights import Lights, to_css
from hardware.board import Board
from hardware.cameras import CameraSource
from hardware.errors import DeviceError
from web.devices import LINKS, PI_LINKS, add_device_pages
from web.devices.card import Network
from web.devices.ports import Finding
from web.devices.settings import BUTTONS, CAMERA, STRIP
from web.services import Services


@dataclass(frozen=True)
class AttachedDevices:
    camera: ChosenCamera
    strip: ChosenStrip
    buttons: ChosenButtons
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
    app: Flask, services: Services, camera: TableCamera, override: CameraSource | None
) -> Iterator[None]:
    """Start whatever the settings ask for, follow their changes, and add the devices' pages."""
    table, board = services.table, Board()
    documents = table.documents
    lights = Lights(TableScene(table, camera.eye))
    services.strip = lambda: [to_css(pixel) for pixel in lights.pixels]
    services.links.extend(LINKS + PI_LINKS if board.model else LINKS)

    def practising() -> bool:
        return (game := table.snapshot.game) is not None and game.practice

    with ExitStack() as parts:
        devices = AttachedDevices(
            ChosenCamera(documents, camera.eye, camera.use, override, practising),
            parts.enter_context(closing(ChosenStrip(documents, lights))),
            parts.enter_context(closing(ChosenButtons(documents, table_actions(table, camera.eye, board)))),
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
        parts.enter_context(keeping_bulletin(services.folder, devices.findings))
        add_device_pages(app, devices)
        yield
