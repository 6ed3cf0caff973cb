"""`companion bench storage`."""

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
    help="A dice profile to back up.",
)
def storage(games: int, profile: Path | None) -> None:
    """What three hours of play write to the disk that holds the current folder."""
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        writes = measure(DataFolder(Path(folder)), games, profile)
    for label, size in {
        f"The database, with {games} stored games": writes.database,
        "The first backup ever": writes.first_backup,
        f"Written by {GAMES_AN_EVENING} four-player games": writes.play,
        "Written by their automatic backups": writes.backups,
        "Baseline: were each of those a whole copy": writes.whole_backups,
    }.items():
        click.echo(f"{label}: {size / 10**6:.1f} MB")
    click.echo(f"Checking and opening the data at the start: {writes.start_seconds:.2f} s of processor time")
