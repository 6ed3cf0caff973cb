"""`companion simulate`."""

import json
from random import Random

import click

from companion.games.bots import play_out, practice_rules
from companion.games.catalogue import GAMES

_RULES_OF = {variant: rules for rules in GAMES.values() for variant in rules.variants}


@click.command()
@click.option("--game", "variant", type=click.Choice(list(_RULES_OF), case_sensitive=False), required=True)
@click.option("--players", type=int, help="By default, one for each of --bots, or the fewest allowed.")
@click.option(
    "--bots", metavar="A,B,...", help="A level for each seat: simple, or in Space Base steady or expert."
)
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
def simulate(variant: str, players: int | None, bots: str | None, games: int, seed: int) -> None:
    """Have bots play whole games through the rules, and print a JSON line for each.

    Winners are seats, counted from 0. Where a game's published cards or tracks are not known, the bots play
    with practice ones of our own.
    """
    rules_type = _RULES_OF[variant]
    seats = rules_type.variants[variant]
    levels = [] if bots is None else [level.strip().lower() for level in bots.split(",")]
    for level in levels:
        if level not in rules_type.bot_levels:
            known = ", ".join(rules_type.bot_levels)
            raise click.BadParameter(
                f"{variant} has no level {level!r}. It has: {known}.", param_hint="--bots"
            )
    if players is None:
        players = len(levels) or seats[0]
    if players not in seats:
        allowed = f"{seats[0]} to {seats[-1]} players" if len(seats) > 1 else f"{seats[0]} player"
        raise click.BadParameter(f"{variant} is for {allowed}, not {players}.", param_hint="--players")
    if levels and len(levels) != players:
        raise click.BadParameter(
            f"give {players} levels, one for each seat, not {len(levels)}.", param_hint="--bots"
        )
    for number in range(games):
        rng = Random(f"{seed}/{number}")
        rules = practice_rules(rules_type, variant, players, rng)
        *_, (_, state) = play_out(rules, rng, levels)
        status = rules.status(state)
        result = {"game": variant, "players": players, "turns": status.turn, "winners": status.winners}
        if rules.practice_set:
            result["cards"] = rules.practice_set
        click.echo(json.dumps({**result, "tallies": status.tallies}))
