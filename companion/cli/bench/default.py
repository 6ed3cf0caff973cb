"""`companion bench default`."""

import click

from companion.bench.default import measure

_TABLES = (("base", 2), ("base", 4), ("shroom-doom", 2), ("terra-proxima", 2))


@click.command()
@click.option("--games", type=click.IntRange(min=1), default=200, show_default=True, help="At each table.")
@click.option("--seed", type=int, default=1, show_default=True)
def default(games: int, seed: int) -> None:
    """Play Space Base's default against fixed exchange rates, in bot games."""
    for mode, players in _TABLES:
        share, error, lead = measure(mode, players, games, seed)
        click.echo(
            f"{mode}, {players} players: wins {share:.1%} ± {error:.1%} (even is {1 / players:.0%}), "
            f"ends {lead:+.1f} VP ahead"
        )
