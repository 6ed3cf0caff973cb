"""`companion invite`."""

from pathlib import Path

import click

from companion.cli.options import data_option, refusals_explained
from companion.devices.networks import lasting_networks, table_address
from companion.table.errors import cannot_write
from companion.table.storage.codes import Codes
from companion.table.storage.folder import DataFolder, replacing
from hardware.computer import Computer
from web.devices.card import render_card


@click.command()
@data_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="proxima-card.html",
    show_default=True,
    help="The page to write.",
)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, help="The table's.")
@click.option("--wifi", metavar="NAME", help="Add a code for the home Wi-Fi. Its password is asked for.")
def invite(data: Path, out: Path, port: int, wifi: str | None) -> None:
    """Write a card to print, with QR codes for the Wi-Fi, for joining and for the host."""
    home_wifi = None
    if wifi:
        home_wifi = (
            wifi,
            click.prompt("Wi-Fi password", default="", show_default=False, hide_input=True, err=True),
        )
    networks = lasting_networks(Computer(), table_address("0.0.0.0", port), home_wifi)
    with refusals_explained():
        folder = DataFolder(data)
        folder.create()
        codes = Codes.load(folder.codes)
        try:
            with replacing(out) as scratch:
                scratch.write_text(render_card(networks, codes), encoding="utf-8")
        except OSError as error:
            raise cannot_write(out, error) from error
    click.echo(f"Card:     {out}")
    click.echo(f"Players:  {networks[0].address}/join/{codes.join}")
    click.echo(f"Host:     {networks[0].address}/join/{codes.host}")
