"""`companion advise`: what to buy, for positions written by hand."""

import json
from typing import BinaryIO

import click

from companion.cli.positions import read_positions
from companion.games.space_base.cards.card import Cards
from companion.games.space_base.strategy.what_if import WrittenPurchase


@click.command()
@click.argument("file", type=click.File("rb"))
def advise(file: BinaryIO) -> None:
    """Rank the Space Base cards that a player could buy.

    FILE holds one position a line, as JSON; - reads standard input. Each gets one line, with the
    affordable cards and null for passing, best first. A value is about the chance of winning.

    \b
    Example: {"credits": 5, "shipyard": ["L1-04a", "L1-07c", "L2-03a"]}
    """
    for ranking in read_positions(file, '{"credits": 5, "shipyard": ["L1-04a"]}', _rank):
        click.echo(
            json.dumps({"ranking": [{"card": card, "value": round(value, 4)} for card, value in ranking]})
        )


def _rank(fields: dict[str, object], catalogue: Cards) -> list[tuple[str | None, float]]:
    return WrittenPurchase.model_validate(fields).ranking(catalogue)
