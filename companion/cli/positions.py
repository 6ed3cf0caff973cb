"""Space Base positions written by hand, one JSON object a line."""

import io
import json
from collections.abc import Callable
from typing import BinaryIO, TypeVar

import click
from pydantic import ValidationError

from companion.games.space_base.cards.card import Cards
from companion.games.space_base.cards.catalogue import base_cards, practice_cards
from companion.games.space_base.cards.decoding import decode
from companion.games.validation import first_problem

T = TypeVar("T")


def read_positions(file: BinaryIO, example: str, build: Callable[[dict[str, object], Cards], T]) -> list[T]:
    """All of them, or an error that names the line. `build` raises `ValueError` for a bad one."""
    catalogue = {**base_cards(), **{card.id: card for card in practice_cards()}}
    name, positions = getattr(file, "name", "-"), []
    for number, line in enumerate(io.StringIO(decode(file.read()), newline=None), 1):
        if not line.strip():
            continue
        try:
            positions.append(build(_fields(line, example), catalogue))
        except ValueError as error:
            cause = first_problem(error) if isinstance(error, ValidationError) else error
            raise click.ClickException(f"{name}, line {number}: {cause}") from error
    if not positions:
        click.echo(f"{name} holds no position.", err=True)
    return positions


def _fields(line: str, example: str) -> dict[str, object]:
    try:
        fields = json.loads(line.strip(), object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON at column {error.colno}: {error.msg}; write one position a line"
        ) from error
    except RecursionError as error:
        raise ValueError("nested too deeply to be a position") from error
    if not isinstance(fields, dict):
        raise ValueError(f"a position is a JSON object, such as {example}")
    return {name: value for name, value in fields.items() if value is not None}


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
