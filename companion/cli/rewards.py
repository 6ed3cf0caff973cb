"""`companion rewards`: every worthwhile way to take a roll, for positions written by hand."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO

import click
from pydantic import ValidationError

from companion.cli.problems import first_problem
from companion.games.space_base.allocation.default import default_option
from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.what_if import WhatIf, payouts
from companion.games.space_base.cards.catalogue import base_cards, practice_cards
from companion.games.space_base.cards.decoding import decode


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
    positions = list(_positions(file))
    if not positions:
        click.echo(f"{_name(file)} holds no position.", err=True)
    for position, outlook in positions:
        default = default_option(position, outlook)
        options = [_describe(option, option is default, explain) for option in payouts(position, default)]
        click.echo(json.dumps({"options": options}))


def _positions(file: BinaryIO) -> Iterator[tuple[Position, Outlook]]:
    catalogue = {**base_cards(), **{card.id: card for card in practice_cards()}}
    for number, line in enumerate(io.StringIO(decode(file.read()), newline=None), 1):
        if not line.strip():
            continue
        try:
            what_if = _read(line)
            position = what_if.position(catalogue)
            yield position, what_if.outlook(position, base_cards())
        except ValueError as error:
            cause = first_problem(error) if isinstance(error, ValidationError) else error
            raise click.ClickException(f"{_name(file)}, line {number}: {cause}") from error


def _name(file: BinaryIO) -> str:
    return getattr(file, "name", "-")


def _read(line: str) -> WhatIf:
    try:
        fields = json.loads(line.strip(), object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON at column {error.colno}: {error.msg}; write one position a line"
        ) from error
    except RecursionError as error:
        raise ValueError("nested too deeply to be a position") from error
    if not isinstance(fields, dict):
        raise ValueError('a position is a JSON object, such as {"dice": [4, 6], "active": true}')
    given = {name: value for name, value in fields.items() if value is not None}
    return WhatIf.model_validate(given)


def _number(text: str) -> float:
    """Some tools write 4 as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"{name!r:.60} is given twice")
        fields[name] = value
    return fields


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
