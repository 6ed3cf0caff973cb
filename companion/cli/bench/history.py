"""`companion bench history`: correcting an early roll, and the statistics, of short and long games."""

import click

from companion.bench.history import measure


@click.command()
@click.option(
    "--turns",
    type=click.IntRange(3, 2000),
    multiple=True,
    default=(45, 450),
    show_default=True,
    help="Repeatable.",
)
def history(turns: tuple[int, ...]) -> None:
    """Time a correction of turn 2, and the statistics, beside playing the whole game."""
    for costs in map(measure, turns):
        click.echo(
            f"{costs.turns} turns, {costs.moves} moves: playing {costs.playing:.2f} s, "
            f"correcting turn 2 {costs.correcting:.2f} s, statistics {costs.statistics:.2f} s "
            f"and {costs.statistics_bytes / 2**20:.1f} MB"
        )
        click.echo(
            f"  Turns 2 to 11, median: {costs.usual_correction:.2f} s. Previewed: {costs.previewed:.2f} s. "
            f"An answer: {costs.answer * 1000:.1f} ms, or {costs.late_answer * 1000:.1f} ms a throw late"
        )
