"""Cards to and from CSV, as spreadsheets really save it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from companion.games.space_base.cards.card import Card
from companion.games.space_base.problems import first_problem

COLUMNS = (
    "id",
    "kind",
    "level",
    "name",
    "sector",
    "cost",
    "station",
    "deployed",
    "story",
    "reminder",
    "doubt",
)
_REQUIRED = ("name", "sector", "cost", "station", "deployed")
_NUMBERS = ("level", "sector", "cost", "story")
_FORMULA = re.compile(r"'*[=+\-@]")
_ROWS_NAMED = 10

Row = tuple[int, list[str]]


class SpreadsheetError(ValueError):
    """A file that cannot be imported. The message names each bad row."""


def write_cards(cards: Iterable[Card]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. No cell can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for card in cards:
        fields = card.model_dump() | {"level": card.level or None, "story": card.story or None}
        if card.variable and card.sector:
            fields["sector"] = f"{card.sector}+"
        cells = ["" if fields[column] is None else str(fields[column]) for column in COLUMNS]
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig")


def read_cards(data: bytes) -> list[Card]:
    """Every card in the file, or `SpreadsheetError`: never some of them."""
    header, rows = _find_table(decode(data))
    cards: dict[str, tuple[int, Card]] = {}
    problems = []
    for number, cells in rows:
        try:
            card = _read_row(header, cells)
        except ValueError as error:
            cause = first_problem(error) if isinstance(error, ValidationError) else error
            problems.append(f"row {number}: {cause}")
            continue
        first, _ = cards.setdefault(card.id.casefold(), (number, card))
        if first != number:
            problems.append(f"row {number}: the id {card.id} is already used in row {first}")
    if problems:
        more = [f"and {len(problems) - _ROWS_NAMED} more"] if len(problems) > _ROWS_NAMED else []
        raise SpreadsheetError("\n".join(problems[:_ROWS_NAMED] + more))
    return [card for _, card in cards.values()]


def decode(data: bytes) -> str:
    """Text in whichever encoding an editor or a spreadsheet saved it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _find_table(text: str) -> tuple[list[str], list[Row]]:
    if text.startswith("PK\x03\x04") or "\0" in text:
        raise SpreadsheetError("this is not CSV text; in the spreadsheet, choose Save As and then CSV")
    for delimiter in ",;\t|":
        rows = _rows(text, delimiter)
        for number, cells in rows:
            header = [cell.lower() for cell in cells]
            if "name" in header and len(set(header) & set(COLUMNS)) > 1:
                _check_header(number, header)
                return header, [row for row in rows if [cell.lower() for cell in row[1]] != header]
    raise SpreadsheetError(f"no header row; it must name the columns {', '.join(_REQUIRED)}")


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(tidy := [" ".join(cell.split()) for cell in cells]):
                yield number, tidy
    except csv.Error as error:
        raise SpreadsheetError(f"line {reader.line_num}: {error}") from error


def _check_header(number: int, header: list[str]) -> None:
    if absent := [column for column in _REQUIRED if column not in header]:
        raise SpreadsheetError(f"row {number}: the header lacks {', '.join(absent)}")
    if repeated := [column for column in COLUMNS if header.count(column) > 1]:
        raise SpreadsheetError(f"row {number}: the header repeats {', '.join(repeated)}")


def _read_row(header: list[str], cells: list[str]) -> Card:
    if any(cells[len(header) :]):
        raise ValueError("it has more cells than the header; put quotes round text that holds the separator")
    fields = {
        column: cell.removeprefix("'") if _FORMULA.match(cell) or column in _NUMBERS else cell
        for column, cell in zip(header, cells, strict=False)
        if column in COLUMNS and cell
    }
    if "name" not in fields:
        raise ValueError("the name is missing")
    variable = fields.get("sector", "").endswith("+")
    for column in fields.keys() & _NUMBERS:
        fields[column] = re.sub(r"[.,]0{1,2}$| ?\+$", "", fields[column])
    card = Card.model_validate({**fields, "kind": fields.get("kind", "ship").lower(), "variable": variable})
    if card.unknown:
        raise ValueError("an id cannot start with a question mark")
    return card
