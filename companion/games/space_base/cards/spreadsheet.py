"""Cards to and from CSV, as spreadsheets really save it."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from pydantic import ValidationError

from companion.games.space_base.cards.card import Card
from companion.games.space_base.decoding import decode
from companion.games.space_base.problems import first_problem

_REQUIRED = ("name", "sector", "cost", "station", "deployed")
COLUMNS = ("id", "kind", "level", *_REQUIRED, "story", "reminder", "doubt")
_NUMBERS = ("level", "sector", "cost", "story")
_FORMULA = re.compile(r"'*[=+\-@]")
_DECIMAL = re.compile(r"\d+([.,]\d*)?(e[+-]?\d{1,2})?", re.IGNORECASE)
_ROWS_NAMED = 10

Row = tuple[int, list[str]]


class SpreadsheetError(ValueError):
    """A file that cannot be imported. The message names each bad row."""


def cells_of(card: Card) -> dict[str, str]:
    """A card's row, by column."""
    fields = card.model_dump() | {"level": card.level or None, "story": card.story or None}
    if card.variable and card.sector:
        fields["sector"] = f"{card.sector}+"
    return {column: "" if fields[column] is None else str(fields[column]) for column in COLUMNS}


def write_cards(cards: Iterable[Card]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. No cell can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for card in cards:
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells_of(card).values())
    return text.getvalue().encode("utf-8-sig")


def read_cards(data: bytes, library: Collection[Card] = ()) -> list[Card]:
    """Every card in the file, or `SpreadsheetError`: never some of them.

    A row corrects the library's card with its id or, if it has none, its name. That card keeps its kind,
    level and story card unless the row gives them.
    """
    header, rows = _find_table(decode(data))
    known = {card.name.casefold(): card for card in library} | {card.id.casefold(): card for card in library}
    cards: dict[str, tuple[int, Card]] = {}
    problems = []
    for number, cells in rows:
        try:
            card = _read_row(header, cells, known)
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


def _find_table(text: str) -> tuple[list[str], list[Row]]:
    if text.startswith("PK\x03\x04") or "\0" in text[:100]:
        raise SpreadsheetError("this is not CSV text; in the spreadsheet, choose Save As and then CSV")
    for delimiter in ",;\t|":
        for number, cells in _rows(text, delimiter, strict=False):
            header = [cell.lower() for cell in cells]
            if len(set(header) & set(COLUMNS)) > 2:
                _check_header(number, header)
                below = (row for row in _rows(text, delimiter, strict=True) if row[0] > number)
                return header, [row for row in below if [cell.lower() for cell in row[1]] != header]
    raise SpreadsheetError(f"no header row; it must name the columns {', '.join(_REQUIRED)}")


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    """Unless `strict`, a quote that is never closed swallows the rows after it."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(tidy := [" ".join(cell.split()) for cell in cells]):
                yield number, tidy
    except csv.Error as error:
        raise SpreadsheetError(f"row {number + 1}: {error}; check its quotes") from error


def _check_header(number: int, header: list[str]) -> None:
    if absent := [column for column in _REQUIRED if column not in header]:
        raise SpreadsheetError(f"row {number}: the header lacks {', '.join(absent)}")
    if repeated := [column for column in COLUMNS if header.count(column) > 1]:
        raise SpreadsheetError(f"row {number}: the header repeats {', '.join(repeated)}")


def _read_row(header: list[str], cells: list[str], known: Mapping[str, Card]) -> Card:
    if any(cells[len(header) :]):
        raise ValueError("it has more cells than the header; put quotes round text that holds the separator")
    given = {column: cell for column, cell in zip(header, cells, strict=False) if column in COLUMNS and cell}
    if "name" not in given:
        raise ValueError("the name is missing")
    fields = {column: _value(column, cell) for column, cell in given.items()}
    if corrected := known.get(fields.get("id", fields["name"]).casefold()):
        kept = {"kind", "level", "story"} | ({"reminder"} - set(header))
        fields = corrected.model_dump(include=kept) | fields | {"id": corrected.id}
    card = Card.model_validate({**fields, "variable": given.get("sector", "").endswith("+")})
    if card.unknown:
        raise ValueError("an id cannot start with a question mark")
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
