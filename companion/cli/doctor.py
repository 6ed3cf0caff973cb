"""`companion doctor`."""

import logging
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import click

from companion.cli.options import data_option, refusals_explained
from companion.cli.serve import camera_option
from companion.devices.buttons import ButtonController
from companion.devices.camera import CameraController
from companion.devices.checks import check_computer, check_network, check_reader, check_storage
from companion.devices.findings import Finding, Topic, Verdict, read_status_file
from companion.devices.networks import table_address
from companion.devices.strip import StripController
from companion.games.messages import say
from companion.lights import Lights, Scene
from companion.table.errors import DataError
from companion.table.storage.documents import Documents, open_documents
from companion.table.storage.folder import DataFolder
from hardware.buttons import Action
from hardware.cameras import CameraSource
from hardware.computer import Computer
from vision.worker import CameraState, CameraStatus, CameraWorker

_MARK_OF = {Verdict.GOOD: ("ok", "green"), Verdict.NOTE: ("note", "yellow"), Verdict.FAULT: ("FAULT", "red")}


@click.command()
@data_option
@camera_option("Check this camera instead of the one in the settings.")
def doctor(data: Path, source: CameraSource | None) -> None:
    """Check the devices, models, storage and network, and say how to put each fault right.

    The exit status is 1 if there is a fault. It can run beside the table.
    """
    logging.getLogger().addHandler(logging.NullHandler())  # the devices would report each fault twice
    faults = 0
    with refusals_explained():
        for finding in _findings(DataFolder(data), source):
            mark, colour = _MARK_OF[finding.verdict]
            click.echo(f"{click.style(mark.ljust(5), fg=colour)}  {finding.topic!s:14}  {finding.detail}")
            faults += finding.verdict is Verdict.FAULT
    sys.exit(min(faults, 1))


def _findings(folder: DataFolder, source: CameraSource | None) -> Iterator[Finding]:
    storage = check_storage(folder)
    if storage.verdict is Verdict.FAULT:
        yield Topic(say("Devices")).note(say("Not checked, since their settings are in the storage."))
    elif _is_running(folder):
        yield from read_status_file(folder) or [
            Topic(say("Devices")).note(say("The table is still starting."))
        ]
    else:
        with open_documents(folder.path) as documents:
            yield _try_camera(documents, source)
            no_actions: dict[str, Action] = defaultdict(lambda: lambda: None)
            strip, buttons = (
                StripController(documents, Lights(Scene)),
                ButtonController(documents, no_actions),
            )
            for device in (strip, buttons):
                with closing(device):
                    device.follow_settings()
                    yield device.finding()
    yield from check_reader(folder)
    yield storage
    yield check_network(table_address("0.0.0.0", 0))
    yield from check_computer(Computer())


def _is_running(folder: DataFolder) -> bool:
    try:
        with folder.claimed():
            return False
    except DataError:
        return True


def _try_camera(documents: Documents, source: CameraSource | None) -> Finding:
    """Through the worker, whose watchdog copes with a camera that hangs."""
    answered = Event()

    def on_status(status: CameraStatus) -> None:
        if status.state is not CameraState.STARTING:
            answered.set()

    with TemporaryDirectory() as empty, CameraWorker(lambda throw: None, on_status) as worker:
        no_profile = DataFolder(Path(empty)).profile  # the real one has a check of its own
        camera = CameraController(documents, worker, partial(worker.watch, profile=no_profile), source)
        with closing(camera):
            camera.follow_settings()
            if camera.source.is_phone:
                return Topic(say("Camera")).note(
                    say("A phone is the camera, and can be checked only while the table runs.")
                )
            if worker.status.state is not CameraState.NONE:
                answered.wait()
            return camera.finding()
