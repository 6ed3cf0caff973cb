"""`companion bench phone`."""

from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from companion.bench.phone_camera import compare


@click.command()
@click.option("--throws", type=click.IntRange(min=1), default=15, show_default=True, help="For each camera.")
def phone(throws: int) -> None:
    """Time dice at rest to the last of eight pages, with a local camera and with a phone's."""
    if not find_spec("playwright"):
        raise click.ClickException("This needs Playwright and Chromium. `make browser` installs both.")
    with TemporaryDirectory() as work:
        try:
            delays = compare(Path(work), throws)
        except TimeoutError as error:
            raise click.ClickException(f"{error} Run this on an idle machine.") from error
    for label, seconds in (("Baseline: local camera", delays["local"]), ("Phone camera", delays["phone"])):
        click.echo(f"{label}: median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")
    click.echo(f"The phone adds: {(median(delays['phone']) - median(delays['local'])) * 1000:.0f} ms")
