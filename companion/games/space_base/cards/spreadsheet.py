"""Cards to and from CSV, as spreadsheets really save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pydantic import ValidationError

from companion.games.messages import Message, RefusalError, say, say_count
from companion.games.space_base.cards.card import LIBRARY_FULL, MOST_CARDS, Card, Cards
from companion.games.space_base.cards.decoding import decode
from companion.games.space_base.cards.names import CardFinder
from companion.games.validation import InputError, problems

MOST_ROWS = MOST_CARDS + 250
"""Enough for a whole export: the owner's cards and ours."""

_REQUIRED = ("name", "sector", "cost", "station", "deployed")
COLUMNS = ("id", "kind", "level", *_REQUIRED, "story", "reminder", "doubt")
_NUMBERS = ("level", "sector", "cost", "story")
_FORMULA = re.compile(r"'*[=+\-@]")
_DECIMAL = re.compile(r"\d+([.,]\d*)?(e[+-]?\d{1,2})?", re.IGNORECASE)
_MARKDOWN = re.compile(r"(`{3,}|~{3,})\s*\w*|[-:=*_]{3,}")
_HEADER_WITHIN = 100
_ROWS_NAMED = 10

Row = tuple[int, list[str]]


class FileError(RefusalError):
    """A file that cannot be imported, with a sentence for each thing that is wrong."""

    def __init__(self, *causes: Message) -> None:
        super().__init__(causes[0])
        self.causes = causes

    def __str__(self) -> str:
        return "\n".join(map(str, self.causes))


def require_few(cards: Sequence[object]) -> None:
    if len(cards) > MOST_ROWS:
        raise FileError(LIBRARY_FULL)


def cells_of(card: Card) -> dict[str, str]:
    """A card's row, by column."""
    fields = card.model_dump() | {"level": card.level or None, "story": card.story or None}
    if card.variable and card.sector:
        fields["sector"] = f"{card.sector}+"
    return {column: "" if fields[column] is None else str(fields[column]) for column in COLUMNS}


def write_rows(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. No cell can be taken for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        (f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row)
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def write_cards(cards: Iterable[Card]) -> bytes:
    return write_rows([COLUMNS, *(cells_of(card).values() for card in cards)])


def read_cards(data: bytes, library: Iterable[Card] = (), built_in: Cards | None = None) -> list[Card]:
    """Every card in the file, or `FileError`: never some of them.

    A row corrects the library's card with its id or, if it has none, its name, and what it leaves blank
    stays. A row that only repeats a card still to be entered, as `built_in` lists it, changes nothing.
    """
    header, rows = _find_table(decode(data))
    require_few(rows)
    finder = CardFinder(library)
    cards: dict[str, tuple[int, Card]] = {}
    causes = []
    for number, cells in rows:
        try:
            card = _read_row(header, cells, finder, built_in or {})
        except InputError as error:
            causes.append(_in_row(number, error.message))
            continue
        finder.add(card)
        first, _ = cards.setdefault(card.id.casefold(), (number, card))
        if first != number:
            causes.append(_in_row(number, say("It is the same card as row %(row)s.", row=first)))
    if (unnamed := len(causes) - _ROWS_NAMED) > 0:
        causes[_ROWS_NAMED:] = [say_count("One more row is wrong.", "%(num)s more rows are wrong.", unnamed)]
    if causes:
        raise FileError(*causes)
    return [card for _, card in cards.values()]


def _in_row(number: int, cause: Message) -> Message:
    return say("In row %(row)s: %(cause)s", row=number, cause=cause)


def _find_table(text: str) -> tuple[list[str], list[Row]]:
    if text.startswith("PK\x03\x04") or "\0" in text[:100]:
        raise FileError(say("This is not CSV text. In the spreadsheet, choose Save As and then CSV."))
    for delimiter in ",;\t|":
        for number, cells in islice(_rows(text, delimiter, strict=False), _HEADER_WITHIN):
            header = [cell.lower() for cell in cells]
            if len(set(header) & set(COLUMNS)) > 2:
                _check_header(number, header)
                below = (row for row in _rows(text, delimiter, strict=True) if row[0] > number)
                cards = (row for row in below if [cell.lower() for cell in row[1]] != header)
                return header, list(islice(cards, MOST_ROWS + 1))
    raise FileError(say("There is no header row. It must name the columns %(columns)s.", columns=_REQUIRED))


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    """Those with more than Markdown in them. Unless `strict`, an unclosed quote swallows the rest."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                tidy = [" ".join(cell.split()) for cell in cells]
                if any(cell and not _MARKDOWN.fullmatch(cell) for cell in tidy):
                    yield number, tidy
    except csv.Error as error:
        raise FileError(_in_row(number + 1, say("It cannot be read. Check its quotes."))) from error


def _check_header(number: int, header: list[str]) -> None:
    if absent := tuple(column for column in _REQUIRED if column not in header):
        raise FileError(_in_row(number, say("The header lacks %(columns)s.", columns=absent)))
    if repeated := tuple(column for column in COLUMNS if header.count(column) > 1):
        raise FileError(_in_row(number, say("The header repeats %(columns)s.", columns=repeated)))


def _read_row(header: list[str], cells: list[str], finder: CardFinder, built_in: Cards) -> Card:
    given = _given(header, cells)
    fields: dict[str, object] = {column: _value(column, cell) for column, cell in given.items()}
    name = str(fields.get("name", ""))
    known = finder.with_id(given["id"]) if "id" in given else finder.named(name)
    if known is None:
        card = _validated(fields, given)
        return card if "id" in given else card.replace(id=finder.unused_id(card))
    if "id" not in given:
        fields["name"] = known.name if name.startswith("#") or len(name) < len(known.name) else name
    card = _validated(known.model_dump(include={"kind", "story"}) | fields | {"id": known.id}, given)
    listed = built_in.get(known.id)
    if listed and listed.missing and card.replace(doubt="") == listed.replace(doubt=""):
        return known
    card = card.completed_from(known)
    return card if "reminder" in header else card.replace(reminder=known.reminder)


def _given(header: list[str], cells: list[str]) -> dict[str, str]:
    """The cells that are not empty, by column."""
    if any(cells[len(header) :]):
        raise InputError(say("It has more cells than the header. Put quotes round text with a separator."))
    if len(cells) == 1:
        raise InputError(say("It has only one cell, so it is not a card."))
    given = {column: cell for column, cell in zip(header, cells, strict=False) if column in COLUMNS and cell}
    if not given.keys() & {"id", "name"}:
        raise InputError(say("It needs a name or an id."))
    return given


def _validated(fields: dict[str, object], given: dict[str, str]) -> Card:
    try:
        card = Card.model_validate({**fields, "variable": given.get("sector", "").endswith("+")})
    except ValidationError as error:
        field, cause = problems(error)[0]
        if (column := field.partition(".")[0]) in given:
            cell = given[column][:60]
            cause = say(
                "The column “%(column)s” says “%(cell)s”. %(cause)s", column=column, cell=cell, cause=cause
            )
        raise InputError(cause) from error
    if card.unknown:
        raise InputError(say("An id cannot start with a question mark."))
    return card


def _value(column: str, cell: str) -> str:
    if column in _NUMBERS:
        figure = cell.removeprefix("'")
        figure = figure.removesuffix("+").rstrip() if column == "sector" else figure
        if _DECIMAL.fullmatch(figure) and (number := float(figure.replace(",", "."))).is_integer():
            return str(int(number))
        return cell
    if column == "kind":
        return cell.lower()
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
