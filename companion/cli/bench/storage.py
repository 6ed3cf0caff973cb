"""`companion bench storage`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.bench.storage import GAMES_AN_EVENING, measure
from companion.table.storage.folder import DataFolder


@click.command()
@click.option("--games", type=click.IntRange(1, 2000), default=200, help="How many are stored already.")
@click.option(
    "--profile",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A dice profile, in place of the demo's.",
)
def storage(games: int, profile: Path | None) -> None:
    """What three hours of play write to the disk that holds the current folder."""
    if sys.platform != "linux":
        raise click.ClickException("Only Linux counts what a process writes.")
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        writes = measure(DataFolder(Path(folder)), games, profile)
    for label, size in {
        f"The database, with {games} stored games": writes.database,
        "The dice profile": writes.profile,
        "The first backup ever": writes.first_backup,
        f"Written by {GAMES_AN_EVENING} four-player games": writes.play,
        "Written by learning the dice throughout": writes.learning,
        "Written by their automatic backups": writes.backups,
        "In all": writes.play + writes.learning + writes.backups,
        "Baseline: backups alone, were each a whole copy": writes.whole_backups,
    }.items():
        click.echo(f"{label}: {size / 10**6:.1f} MB")
    click.echo(f"Checking and opening the data at the start: {writes.start_seconds:.2f} s of processor time")
