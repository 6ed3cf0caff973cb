"""Every part of a running table, started in order and stopped in reverse."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from companion.demo.players import DemoPlayers
from companion.demo.tray import DemoTray
from companion.devices.attached import attached_devices
from companion.devices.camera_switch import CameraSwitch
from companion.devices.findings import keeping_status_file
from companion.devices.networks import loopback_address, table_address, table_addresses
from companion.devices.settings import CAMERA
from companion.table.computer import ComputerPlayers, autoplay
from companion.table.recovery.backups import automatic_backups
from companion.table.recovery.opening import open_table
from companion.table.storage.codes import CodeStore
from companion.table.storage.folder import DataFolder
from hardware.addresses import local_name
from hardware.cameras import CameraSource
from vision.worker import CameraWorker
from vision.worker.libc import share_one_heap
from web.app import create_app, settings_links
from web.camera.site import USUAL_PORT, CameraSite
from web.server import listen, serving
from web.services import Services


@dataclass(frozen=True)
class Running:
    services: Services
    camera: CameraSwitch
    demo: DemoPlayers
    loopback_address: str


@contextmanager
def running_table(
    folder: DataFolder, host: str, port: int, source: CameraSource | None, host_names: Sequence[str] = ()
) -> Iterator[Running]:
    """`source` overrides the camera that is chosen in the settings. Raises `RefusalError`."""

    def demo_tray(worker: CameraWorker) -> DemoTray:
        return DemoTray(folder.demo, zones=lambda: worker.status.zones)

    share_one_heap()
    with ExitStack() as parts:
        table = parts.enter_context(open_table(folder))
        listener = parts.enter_context(listen(host, port))
        parts.enter_context(automatic_backups(table, folder))
        camera = parts.enter_context(closing(CameraSwitch(table, folder.profile, demo_tray)))
        demo = DemoPlayers(table, camera)
        parts.enter_context(autoplay(table, ComputerPlayers(table).act, demo.act))
        devices = parts.enter_context(attached_devices(table, camera.worker, camera.use, source))
        parts.enter_context(keeping_status_file(folder, devices.findings))
        codes = CodeStore(folder.codes)
        camera_site = CameraSite(
            devices.camera, codes, folder.path / "camera.pem", host, USUAL_PORT if port else 0
        )
        parts.enter_context(closing(camera_site))
        table.documents.watch(CAMERA.name, camera_site.follow_settings)
        camera_site.follow_settings()
        port = listener.getsockname()[1]
        services = Services(
            table=table,
            folder=folder,
            code_store=codes,
            worker=camera.worker,
            devices=devices,
            address=lambda: table_address(host, port),
            other_addresses=lambda: table_addresses(host, port)[1:],
            demo=demo,
            host_names=(host, local_name(), *host_names),
            links=settings_links(devices),
            pairing_link=camera_site.pairing_link,
            after_restore=camera.reopen,
        )
        parts.enter_context(serving(create_app(services), listener))
        parts.callback(table.notify)  # wakes the live streams, which then see that they must end
        parts.callback(services.closing.set)
        gc.freeze()  # a full collection would otherwise walk every imported module, in the middle of a throw
        yield Running(services, camera, demo, loopback_address(host, port))
