"""`companion rewards`: every worthwhile way to take a roll, for positions written by hand."""

import json
from typing import BinaryIO

import click

from companion.cli.positions import read_positions
from companion.games.space_base.allocation.default import default_option
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.what_if import WhatIf, payouts
from companion.games.space_base.cards.card import Cards
from companion.games.space_base.cards.catalogue import base_cards


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--explain", is_flag=True, help="Add each option's sectors, and the cards and dice that it spends."
)
def rewards(file: BinaryIO, explain: bool) -> None:
    """List every worthwhile way to take a Space Base roll.

    FILE holds one position a line, as JSON; - reads standard input. Each gets one line of options,
    in which the one that the table would pay is marked as the default.

    \b
    Example: {"dice": [4, 6], "active": true, "station": {"10": "L1-10b"}}
    """
    for position, outlook in read_positions(file, '{"dice": [4, 6], "active": true}', _build):
        default = default_option(position, outlook)
        options = [_describe(option, option is default, explain) for option in payouts(position, default)]
        click.echo(json.dumps({"options": options}))


def _build(fields: dict[str, object], catalogue: Cards) -> tuple[Position, Outlook]:
    what_if = WhatIf.model_validate(fields)
    position = what_if.position(catalogue)
    return position, what_if.outlook(position, base_cards())


def _describe(option: Option, default: bool, explain: bool) -> dict[str, object]:
    credits, income, vp, _ = option.goods
    totals = {"take": option.route.take, "credits": credits, "income": income, "vp": vp}
    described: dict[str, object] = {**totals, "sector_13": option.sector_13}
    if default:
        described["default"] = True
    if explain:
        allocation = option.allocation
        described["sectors"] = [[leg.sector, *(hop.sector for hop in leg.hops)] for leg in allocation.legs]
        described["spends"] = [*allocation.cards, *allocation.green]
    return described
