"""`companion bench default`."""

import click

from companion.bench.default import measure
from companion.games.space_base.rules import SpaceBase


@click.command()
@click.option(
    "--game", "mode", type=click.Choice(list(SpaceBase.variants)), default="base", show_default=True
)
@click.option("--players", type=click.IntRange(2, 7), default=2, show_default=True)
@click.option("--games", type=click.IntRange(min=2), default=400, show_default=True)
@click.option("--level", type=click.Choice(["simple", "expert"]), default="expert", help="How the bots shop.")
@click.option("--seed", type=int, default=1, show_default=True)
def default(mode: str, players: int, games: int, level: str, seed: int) -> None:
    """Play Space Base's default by the evaluation against that by hand-set rates, in bot games."""
    match = measure(mode, players, level, games, seed)
    click.echo(f"{mode}, {players} players: wins {match.share()}, and ends {match.lead()} ahead")
