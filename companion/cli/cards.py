"""`companion cards`: the Space Base card library."""

import sys
from pathlib import Path
from typing import BinaryIO

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.options import data_option, refusals_explained
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.spreadsheet import SpreadsheetError, cells_of, read_cards, write_cards
from companion.games.space_base.setup import SpaceBaseLibrary
from companion.table.storage.documents import library_name, open_documents

_LIBRARY = library_name(SpaceBase.id)
_LISTED = ("id", "kind", "level", "name", "sector", "cost", "station", "deployed", "reminder")
_PIPED_WIDTH = 1000

_all_option = click.option(
    "--all", "spoil", is_flag=True, help="Include cards that the story has not reached."
)
_mine_option = click.option("--mine", is_flag=True, help="Only the cards that you added or corrected.")


@click.group()
def cards() -> None:
    """List, check, import and export Space Base cards."""


@cards.command("list")
@click.argument("words", nargs=-1)
@_mine_option
@_all_option
@data_option
def list_cards(words: tuple[str, ...], mine: bool, spoil: bool, data: Path) -> None:
    """Show the cards, or those with all the WORDS in their id, kind, name or effects."""
    table = Table(*_LISTED, box=None)
    for row in map(cells_of, _chosen(_load(data), mine=mine, spoil=spoil)):
        cells = [row[column] for column in _LISTED]
        if all(word.casefold() in " ".join(cells).casefold() for word in words):
            table.add_row(*(Text(cell, overflow="fold") for cell in cells))
    if not table.row_count:
        raise click.ClickException("No card matches.")
    Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH).print(table)


@cards.command()
@click.argument("file", type=click.File("rb"), required=False)
@_all_option
@data_option
def check(file: BinaryIO | None, spoil: bool, data: Path) -> None:
    """Check a CSV FILE without importing it, or else the library, and say what is missing or in doubt."""
    library = _load(data)
    checked = _read(file, library) if file else _chosen(library, mine=False, spoil=spoil)
    for card in checked:
        remarks = [f"lacks {', '.join(card.missing)}"] * bool(card.missing) + [card.doubt] * bool(card.doubt)
        if remarks:
            click.echo(f"{card.id} ({card.name}): {'; '.join(remarks)}")
    incomplete = sum(bool(card.missing) for card in checked)
    click.echo(f"Cards read: {len(checked)}. Incomplete: {incomplete}.")


@cards.command("import")
@click.argument("file", type=click.File("rb"))
@data_option
def import_cards(file: BinaryIO, data: Path) -> None:
    """Add or correct cards from a CSV FILE. If any row is bad, nothing changes."""
    with refusals_explained(), open_documents(data) as documents:
        stored = documents.load(_LIBRARY, SpaceBaseLibrary)
        before, imported = stored.all_cards, _read(file, stored)
        after = documents.change(
            _LIBRARY, SpaceBaseLibrary, lambda library: library.with_cards(imported)
        ).all_cards
    added = len(after) - len(before)
    corrected = sum(card != after[card.id] for card in before.values())
    click.echo(f"Added: {added}. Corrected: {corrected}. Unchanged: {len(imported) - added - corrected}.")


@cards.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@_mine_option
@_all_option
@data_option
def export(file: str, mine: bool, spoil: bool, data: Path) -> None:
    """Write the cards as CSV to FILE, or to standard output."""
    contents = write_cards(_chosen(_load(data), mine=mine, spoil=spoil))
    try:
        with click.open_file(file, "wb") as output:
            output.write(contents)
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}") from error


def _load(data: Path) -> SpaceBaseLibrary:
    with refusals_explained(), open_documents(data) as documents:
        return documents.load(_LIBRARY, SpaceBaseLibrary)


def _chosen(library: SpaceBaseLibrary, *, mine: bool, spoil: bool) -> list[Card]:
    if mine:
        return list(library.cards)
    return list(library.all_cards.values()) if spoil else library.revealed_cards


def _read(file: BinaryIO, library: SpaceBaseLibrary) -> list[Card]:
    try:
        return read_cards(file.read(), library.all_cards.values())
    except SpreadsheetError as error:
        raise click.ClickException(f"{getattr(file, 'name', '-')}: {error}") from error
