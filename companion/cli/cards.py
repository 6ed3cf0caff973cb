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
from companion.games.space_base.cards.spreadsheet import FileError, cells_of, differences, write_cards
from companion.games.space_base.library.box import LARGEST_FILE, Import, read_import, write_box
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.storage.documents import library_name, open_documents, read_documents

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
    """Say what is missing or in doubt in the library, or what importing a FILE would change."""
    library = _load(data)
    changes = _read(file, library) if file else None
    checked = changes.offered if changes else _chosen(library, mine=False, spoil=spoil)
    for card in checked if spoil else filter(library.campaign.reveals, checked):
        remarks = [f"lacks {', '.join(card.missing)}"] * bool(card.missing) + [card.doubt] * bool(card.doubt)
        if remarks:
            click.echo(f"{_label(card)}: {'; '.join(remarks)}")
    if changes:
        _preview(changes, spoil=spoil)
    incomplete = sum(bool(card.missing) for card in checked)
    click.echo(f"Cards read: {len(checked)}. Incomplete: {incomplete}.")


@cards.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--keep-mine", is_flag=True, help="Where the file differs from what you entered, keep yours.")
@data_option
def import_cards(file: BinaryIO, keep_mine: bool, data: Path) -> None:
    """Add or correct cards from a CSV or box FILE. If any row is bad, nothing changes."""
    with refusals_explained(), open_documents(data) as documents:
        old = documents.load(_LIBRARY, SpaceBaseLibrary)
        changes = _read(file, old)
        new = documents.change(
            _LIBRARY, SpaceBaseLibrary, lambda library: changes.applied_to(library, keep_own=keep_mine)
        )
    before, after = old.all_cards, new.all_cards
    added = len(after) - len(before)
    corrected = sum(card != after[card.id] for card in before.values())
    unchanged = len(changes.offered) - added - corrected
    tracks = sum(track != old.tracks.get(band) for band, track in new.tracks.items())
    click.echo(
        f"Added: {added}. Corrected: {corrected}. Unchanged: {unchanged}."
        + f" Tracks: {tracks}." * bool(tracks)
    )


@cards.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@click.option("--box", is_flag=True, help="Write a box file: all that you have entered, for another table.")
@_mine_option
@_all_option
@data_option
def export(file: str, box: bool, mine: bool, spoil: bool, data: Path) -> None:
    """Write the cards as CSV to FILE, or to standard output."""
    library = _load(data)
    contents = write_box(library) if box else write_cards(_chosen(library, mine=mine, spoil=spoil or mine))
    try:
        with click.open_file(file, "wb") as output:
            output.write(contents)
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}") from error


def _load(data: Path) -> SpaceBaseLibrary:
    with refusals_explained(), read_documents(data) as documents:
        return documents.load(_LIBRARY, SpaceBaseLibrary)


def _chosen(library: SpaceBaseLibrary, *, mine: bool, spoil: bool) -> list[Card]:
    chosen = library.cards if mine else library.all_cards.values()
    return [card for card in chosen if spoil or library.campaign.reveals(card)]


def _read(file: BinaryIO, library: SpaceBaseLibrary) -> Import:
    name = getattr(file, "name", "-")
    try:
        changes = read_import(file.read(LARGEST_FILE + 1), library)
    except FileError as error:
        raise click.ClickException("\n".join(f"{name}: {cause}" for cause in error.causes)) from error
    for row, text in changes.skipped:
        click.echo(f"{name}: Skipped row {row}, which is not a card: {text}", err=True)
    return changes


def _preview(changes: Import, *, spoil: bool) -> None:
    for update in changes.cards:
        if update.before and (spoil or not update.locked):
            changed = (
                f"{column} {old!r} to {new!r}"
                for column, old, new in differences(update.before, update.after)
            )
            click.echo(f"{_label(update.after)}: would change {', '.join(changed)}")
    for band, track in changes.tracks.items():
        if spoil or not track.locked:
            click.echo(f"The track for {band} players: would be {'replaced' if track.before else 'added'}")


def _label(card: Card) -> str:
    return f"{card.id} ({card.name})" if card.name else card.id
