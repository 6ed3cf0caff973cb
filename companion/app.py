"""Every part of a running table, started in order and stopped in reverse."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

import click
import ifaddr

from companion.demo.players import DemoPlayers
from companion.devices.attached import attached_devices
from companion.devices.camera_switch import CameraSwitch
from companion.table.storage.codes import Codes
from companion.table.storage.folder import DataFolder
from companion.table.storage.recovery import automatic_backups, open_table
from hardware.cameras import CameraSource
from vision.worker.libc import share_one_heap
from web import calibration
from web.app import create_app
from web.server import Server
from web.services import Services

_EVERY_INTERFACE = ("0.0.0.0", "::", "*", "")


@dataclass(frozen=True)
class Running:
    services: Services
    server: Server
    camera: CameraSwitch
    demo: DemoPlayers


@contextmanager
def running_table(
    folder: DataFolder, host: str, port: int, source: CameraSource | None, host_names: Sequence[str] = ()
) -> Iterator[Running]:
    """`source` overrides the camera that is chosen in the settings."""
    share_one_heap()
    with ExitStack() as parts:
        table = parts.enter_context(open_table(folder))
        parts.enter_context(automatic_backups(table, folder))
        camera = parts.enter_context(closing(CameraSwitch(table, folder)))
        demo = parts.enter_context(closing(DemoPlayers(table, camera)))
        services = Services(
            table=table,
            folder=folder,
            codes=Codes.load(folder.codes),
            worker=camera.worker,
            address=lambda: table_address(host, server.port),
            demo=demo,
            host_names=(host, *host_names),
            links=[calibration.link],
            after_restore=camera.reopen,
        )
        parts.callback(services.closing.set)
        app = create_app(services, [calibration.blueprint])
        try:
            server = Server(app, host, port)
        except (OSError, ValueError) as error:
            raise click.ClickException(f"Cannot listen on {host} port {port}: {error}") from error
        parts.enter_context(attached_devices(app, services, camera, source))
        gc.freeze()  # a full collection would otherwise walk every imported module, in the middle of a throw
        yield Running(services, server, camera, demo)


def table_address(host: str, port: int) -> str:
    if host in _EVERY_INTERFACE:
        host = _network_address()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str:
    """Asked afresh each time, since a Pi may join a network, or start its hotspot, after it has booted."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    return next((ip for ip in found if not ip.startswith(("127.", "169.254."))), "127.0.0.1")
