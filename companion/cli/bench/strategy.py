"""`companion bench strategy`."""

import click

from companion.bench.strategy import play
from companion.games.space_base.bots.levels import policy_type
from companion.games.space_base.rules import SpaceBase

_LEVEL = click.Choice(SpaceBase.bot_levels)


@click.command()
@click.option(
    "--game", "mode", type=click.Choice(list(SpaceBase.variants)), default="base", show_default=True
)
@click.option("--players", type=click.IntRange(2, 7), default=2, show_default=True)
@click.option("--level", type=_LEVEL, default="expert", show_default=True)
@click.option("--against", type=_LEVEL, default="simple", show_default=True)
@click.option("--games", type=click.IntRange(min=1), default=400, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
def strategy(mode: str, players: int, level: str, against: str, games: int, seed: int) -> None:
    """Play one Space Base bot against others. Between equals, also check the chances of winning."""
    match = play(
        mode,
        [policy_type(level), *[policy_type(against)] * (players - 1)],
        games,
        seed,
        forecast=level == against,
    )
    click.echo(f"{mode}, {players} players: {level} against {against} wins {match.share()}")
    click.echo(f"Starting: {match.share(started=True)}. Not starting: {match.share(started=False)}")
    click.echo(f"Mean lead: {match.lead()}")
    click.echo(
        f"Slowest move: {match.slowest_move * 1000:.0f} ms. "
        f"Slowest ranking of all the cards: {match.slowest_ranking * 1000:.0f} ms"
    )
    for said, won, count in match.calibration():
        click.echo(f"Given {said:.1%}, won {won:.1%} ({count} positions)")
