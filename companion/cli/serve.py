"""`companion serve` and `companion demo`."""

import logging
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import segno

from companion.app import Running, running_table
from companion.cli.options import data_option, refusals_explained
from companion.table.storage.folder import DataFolder, default_data_path
from hardware.cameras import CameraSource
from hardware.errors import DeviceError


def camera_option(explanation: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def parse(context: click.Context, option: click.Parameter, text: str | None) -> CameraSource | None:
        try:
            return None if text is None else CameraSource.parse(text)
        except DeviceError as error:
            raise click.ClickException(str(error)) from error

    return click.option("--camera", "source", metavar="SOURCE", callback=parse, help=explanation)


def _network_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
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
def serve(host: str, port: int, allow_host: Sequence[str], data: Path, source: CameraSource | None) -> None:
    """Run the table, and print its address and QR code."""
    _log_to_the_terminal()
    with refusals_explained(), running_table(DataFolder(data), host, port, source, allow_host) as running:
        _run(running)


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
def demo(host: str, port: int, allow_host: Sequence[str], data: Path | None, shroom_doom: bool) -> None:
    """Run the table with a simulated camera and strip, and bots in the empty seats."""
    _log_to_the_terminal()
    folder = DataFolder(data or default_data_path() / "demo-table")
    no_camera = CameraSource.parse("none")
    with refusals_explained(), running_table(folder, host, port, no_camera, allow_host) as running:
        running.demo.resume_or_start(shroom_doom)
        _run(running)


def _log_to_the_terminal() -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")


def _run(running: Running) -> None:
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: sys.exit())
    address, codes = running.services.address(), running.services.codes
    segno.make(f"{address}/join/{codes.join}", micro=False).terminal(compact=True, border=2)
    click.echo(f"Table:    {address}/")
    click.echo(f"Players:  {address}/join/{codes.join}")
    if link := running.services.pairing_link():
        click.echo(f"Camera:   {link}")
    click.echo(f"Host:     {address}/join/{codes.host}")
    running.services.closing.wait()
