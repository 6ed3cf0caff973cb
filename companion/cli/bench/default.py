"""`companion bench default`."""

import click

from companion.bench.default import measure

_TABLES = (("base", 2), ("base", 4), ("shroom-doom", 2), ("terra-proxima", 2))


@click.command()
@click.option("--games", type=click.IntRange(min=2), default=400, show_default=True, help="At each table.")
@click.option("--level", type=click.Choice(["simple", "expert"]), default="expert", help="How the bots shop.")
@click.option("--seed", type=int, default=1, show_default=True)
def default(games: int, level: str, seed: int) -> None:
    """Play Space Base's default by the evaluation against that by hand-set rates, in bot games."""
    for mode, players in _TABLES:
        match = measure(mode, players, level, games, seed)
        click.echo(f"{mode}, {players} players: wins {match.share()}, and ends {match.lead()} ahead")
