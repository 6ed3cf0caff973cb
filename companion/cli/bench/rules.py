"""`companion bench rules`."""

import click

from companion.bench.rules import measure


@click.command()
@click.option("--repeats", type=click.IntRange(min=1), default=5, show_default=True)
def rules(repeats: int) -> None:
    """Time Space Base's search on a late-game console, over all 21 rolls."""
    for label, median, slowest in measure(repeats):
        click.echo(f"{label}: median {median:.1f} ms, slowest {slowest:.1f} ms")
