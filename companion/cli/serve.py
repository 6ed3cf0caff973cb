"""`companion serve` and `companion demo`."""

import logging
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Thread

import click
import segno

from companion.app import Running, running_table
from companion.cli.options import data_option, refusals_explained
from companion.cli.stopping import stop_requests
from companion.table.storage.folder import DataFolder, default_data_path
from hardware.cameras import CameraSource
from hardware.errors import DeviceError
from web.services import Services


def camera_option(explanation: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def parse(context: click.Context, option: click.Parameter, text: str | None) -> CameraSource | None:
        try:
            return None if text is None else CameraSource.parse(text)
        except DeviceError as error:
            raise click.ClickException(str(error)) from error

    return click.option("--camera", "source", metavar="SOURCE", callback=parse, help=explanation)


def _network_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--open", "browse", is_flag=True, help="Open the host's page in this computer's browser."
        ),
        click.option("--allow-host", multiple=True, metavar="NAME", help="Another name to answer to."),
        click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port."),
        click.option("--host", default="0.0.0.0", help="The address to listen on. By default, all."),
    ):
        command = option(command)
    return command


@click.command()
@_network_options
@data_option
@camera_option("auto, pi, phone, a webcam's index, a stream's address, a video, a folder of photos, or none.")
def serve(
    host: str, port: int, allow_host: Sequence[str], browse: bool, data: Path, source: CameraSource | None
) -> None:
    """Run the table, and print its address and QR code."""
    _run(running_table(DataFolder(data), host, port, source, allow_host), browse)


@click.command()
@_network_options
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the demo keeps its games. By default, apart from your own.",
)
@click.option(
    "--shroom-doom",
    is_flag=True,
    help="Play Shroom Doom, which spoils story card 7. By default the demo stays at story card 1.",
)
def demo(
    host: str, port: int, allow_host: Sequence[str], browse: bool, data: Path | None, shroom_doom: bool
) -> None:
    """Run the table with a simulated camera and strip, and bots in the empty seats."""
    folder = DataFolder(data or default_data_path() / "demo-table")
    table = running_table(folder, host, port, CameraSource("none"), allow_host)
    _run(table, browse, lambda running: running.demo.resume_or_start(shroom_doom))


def _run(
    table: AbstractContextManager[Running], browse: bool, prepare: Callable[[Running], None] = lambda _: None
) -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    with stop_requests() as wait_for_stop, refusals_explained(), table as running:
        prepare(running)
        _announce(running.services)
        if browse:
            # In a thread, since a browser that was not running may keep the call until it is closed.
            page = f"{running.loopback_address}/join/{running.services.codes.host}?home"
            Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        wait_for_stop()


def _announce(services: Services) -> None:
    address, codes = services.address(), services.codes
    segno.make(f"{address}/join/{codes.join}", micro=False).terminal(compact=True, border=2)
    click.echo(f"Table:    {address}/")
    for other in services.other_addresses():
        click.echo(f"Also:     {other}/")
    click.echo(f"Players:  {address}/join/{codes.join}")
    if link := services.pairing_link():
        click.echo(f"Camera:   {link}")
    click.echo(f"Host:     {address}/join/{codes.host}")
