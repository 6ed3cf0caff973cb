"""`companion bench library`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.bench.library import SIZES, measure
from companion.table.storage.folder import DataFolder


@click.command()
def library() -> None:
    """Time each tap of a game, with an empty card library and with a full one."""
    for cards in SIZES:
        with TemporaryDirectory() as folder:
            taps = measure(DataFolder(Path(folder)), cards)
        median, slowest = taps.median * 1e3, taps.slowest * 1e3
        click.echo(f"{cards} cards of your own: median {median:.1f} ms, slowest {slowest:.0f} ms")
