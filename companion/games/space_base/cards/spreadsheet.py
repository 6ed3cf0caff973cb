"""Cards to and from CSV, as spreadsheets really save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, get_args

from pydantic import ValidationError

from companion.games.messages import Message, RefusalError, say, say_count
from companion.games.space_base.cards.card import LIBRARY_FULL, MOST_CARDS, Card, CardKind, Cards
from companion.games.space_base.cards.names import CardFinder
from companion.games.validation import InputError, problems

MOST_ROWS = MOST_CARDS + 250
"""Enough for a whole export: the owner's cards and ours."""

_REQUIRED = ("name", "sector", "cost", "station", "deployed")
COLUMNS = ("id", "kind", "level", *_REQUIRED, "story", "reminder", "doubt")
_NUMBERS = ("level", "sector", "cost", "story")
_KINDS = get_args(CardKind)
_TEXTS = ("name", "reminder", "doubt")
_FORMULA = re.compile(r"'*[=+\-@]")
_DATE_WORDS = (
    "jan(uary)?|feb(ruary|rero)?|mar(ch|zo)?|apr(il)?|mayo?|jun(e|io)?|jul(y|io)?|aug(ust)?|sept?(ember|iembre)?"
    "|oct(ober|ubre)?|nov(ember|iembre)?|dec(ember)?|ene(ro)?|abr(il)?|ago(sto)?|dic(iembre)?|de|[ap]m|[et]"
)
_VALUE = re.compile(
    rf"{_FORMULA.pattern}|'*(true|false|verdadero|falso)$|(?=.*\d)([\d\W]|{_DATE_WORDS}| [ap]$)++$",
    re.IGNORECASE,
)
"""Text that a spreadsheet would turn into a formula, a number, a date or a truth value."""
_TOTAL = re.compile(r"\W*(grand |sub-?)?(total(s|es)?|suma?|average|media|promedio|count)\W*", re.IGNORECASE)
_DECIMAL = re.compile(r"\d+([.,]\d*)?(e[+-]?\d{1,2})?", re.IGNORECASE)
_MARKDOWN = re.compile(r"(`{3,}|~{3,})\s*\w*|[-:=*_]{3,}")
_LINE_BREAK = re.compile(r"[^\S ]+")
_HEADER_WITHIN = 100
_ROWS_NAMED = 10

Row = tuple[int, list[str]]


class Skipped(NamedTuple):
    """A row that is no card, such as a heading, a total or a footnote."""

    row: int
    text: str


class Sheet(NamedTuple):
    cards: list[Card]
    skipped: list[Skipped]


class Difference(NamedTuple):
    column: str
    before: str
    after: str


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


def differences(before: Card, after: Card) -> list[Difference]:
    old, new = cells_of(before), cells_of(after)
    return [Difference(column, old[column], new[column]) for column in COLUMNS if old[column] != new[column]]


def write_rows(rows: Iterable[Iterable[object]], guarded: re.Pattern[str] = _FORMULA) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. An apostrophe keeps `guarded` text as it is."""
    text = io.StringIO()
    csv.writer(text).writerows(
        (f"'{cell}" if isinstance(cell, str) and guarded.match(cell) else cell for cell in row)
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def write_cards(cards: Iterable[Card]) -> bytes:
    rows = (
        [
            int(cell) if column in _NUMBERS and cell.isdigit() else cell
            for column, cell in cells_of(card).items()
        ]
        for card in cards
    )
    return write_rows([COLUMNS, *rows], _VALUE)


def read_sheet(text: str, library: Iterable[Card] = (), built_in: Cards | None = None) -> Sheet:
    """Every card in the file, or `FileError`: never some of them.

    A row corrects the library's card with its id or, if it has none, its name, and what it leaves blank
    stays. A row that only repeats a card still to be entered, as `built_in` lists it, changes nothing.
    """
    header, rows = _find_table(text)
    require_few(rows)
    finder = CardFinder(library)
    cards: dict[str, tuple[int, Card]] = {}
    causes, skipped = [], []
    for number, cells in rows:
        try:
            card = _read_row(header, cells, finder, built_in or {})
        except InputError as error:
            causes.append(_in_row(number, error.message))
            continue
        if card is None:
            skipped.append(Skipped(number, ", ".join(filter(None, cells))[:60]))
            continue
        finder.add(card)
        first, _ = cards.setdefault(card.id.casefold(), (number, card))
        if first != number:
            causes.append(_in_row(number, say("It is the same card as row %(row)s.", row=first)))
    if (unnamed := len(causes) - _ROWS_NAMED) > 0:
        causes[_ROWS_NAMED:] = [say_count("One more row is wrong.", "%(num)s more rows are wrong.", unnamed)]
    if causes:
        raise FileError(*causes)
    return Sheet([card for _, card in cards.values()], skipped)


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
                tidy = [_LINE_BREAK.sub(" ", cell).strip() for cell in cells]
                if any(cell and not _MARKDOWN.fullmatch(cell) for cell in tidy):
                    yield number, tidy
    except csv.Error as error:
        raise FileError(_in_row(number + 1, say("It cannot be read. Check its quotes."))) from error


def _check_header(number: int, header: list[str]) -> None:
    if absent := tuple(column for column in _REQUIRED if column not in header):
        raise FileError(_in_row(number, say("The header lacks %(columns)s.", columns=absent)))
    if repeated := tuple(column for column in COLUMNS if header.count(column) > 1):
        raise FileError(_in_row(number, say("The header repeats %(columns)s.", columns=repeated)))


def _read_row(header: list[str], cells: list[str], finder: CardFinder, built_in: Cards) -> Card | None:
    given = {column: cell for column, cell in zip(header, cells, strict=False) if column in COLUMNS and cell}
    fields: dict[str, object] = {column: _value(column, cell) for column, cell in given.items()}
    name = str(fields.get("name", ""))
    known = finder.with_id(str(fields["id"])) if "id" in given else finder.named(name)
    if known is None and not _describes_card(given):
        return None
    if any(cells[len(header) :]):
        raise InputError(say("It has more cells than the header. Put quotes round text with a separator."))
    if not given.keys() & {"id", "name"}:
        raise InputError(say("It needs a name or an id."))
    if known is None:
        card = _validated(fields, given)
        return card if "id" in given else card.replace(id=finder.unused_id(card))
    if "id" not in given:
        fields["name"] = known.name if name.startswith("#") or len(name) < len(known.name) else name
    for column in _TEXTS:
        if str(fields.get(column, "")).split() == getattr(known, column).split():
            fields[column] = getattr(known, column)
    card = _validated(known.model_dump(include={"kind", "story"}) | fields | {"id": known.id}, given)
    listed = built_in.get(known.id)
    if listed and listed.missing and card.replace(doubt="") == listed.replace(doubt=""):
        return known
    return card.completed_from(known).replace(reminder=card.reminder or known.reminder)


def _describes_card(given: dict[str, str]) -> bool:
    """A heading or a footnote has only words, and a total only figures beside its label."""
    labels = [given[column] for column in ("id", "name") if column in given]
    sides = given.get("station", "") + given.get("deployed", "")
    if any(map(str.isalpha, sides)) or given.get("kind", "").lower() in _KINDS:
        return len(given) > 1
    if not labels or any(map(_TOTAL.fullmatch, labels)):
        return False
    has_sector = given.get("sector", "").lstrip("'")[:1].isdigit()
    return has_sector or "reminder" in given or (len(labels) == 2 and " " not in given["id"])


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
    return cell.removeprefix("'") if _VALUE.match(cell) else cell
