"""What is wrong with somebody's input, in plain words that can be translated.

A validator says its own by raising `ValueError(say(...))`. Pydantic's are reworded here by their type.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from companion.games.messages import Message, RefusalError, say, say_count

_MOST_PROBLEMS = 20
_WORDING = {
    ("missing", "string_too_short"): say("This is needed."),
    ("int_parsing", "int_type", "int_from_float", "int_parsing_size"): say("Enter a whole number."),
    ("float_parsing", "float_type", "finite_number"): say("Enter a number."),
    ("string_pattern_mismatch",): say("That has a character that cannot be used here."),
    ("literal_error", "enum"): say("That is not one of the choices."),
    ("bool_parsing", "bool_type"): say("It must be true or false."),
    ("string_type",): say("It must be text."),
    ("list_type", "tuple_type", "set_type", "frozen_set_type"): say("It must be a list."),
    ("dict_type", "model_type"): say("It must be an object."),
    ("extra_forbidden",): say("There is no such field."),
    ("json_invalid", "union_tag_invalid", "union_tag_not_found"): say("That request could not be read."),
}
_NOT_ALLOWED = say("That is not allowed here.")


class FieldError(NamedTuple):
    field: str
    """Where a page shows it, such as `card.cost`. It is never shown itself."""
    message: Message


class InputError(RefusalError):
    """Input that must be changed before it can be accepted."""

    def __init__(self, message: Message, field: str = "", others: Sequence[FieldError] = ()) -> None:
        super().__init__(message)
        self.problems = (FieldError(field, message), *others)[:_MOST_PROBLEMS]

    @classmethod
    def of(cls, error: ValidationError) -> Self:
        first, *others = problems(error)
        return cls(first.message, first.field, others)


def problems(error: ValidationError) -> list[FieldError]:
    """The first problem of each field."""
    found: dict[str, Message] = {}
    for details in error.errors():
        field = ".".join(map(str, details["loc"]))
        # A list also counts as too short when its items were refused.
        if len(found) < _MOST_PROBLEMS and not any(f"{seen}.".startswith(f"{field}.") for seen in found):
            found[field] = _reworded(details)
    return [FieldError(field, message) for field, message in found.items()]


def first_problem(error: ValidationError) -> str:
    """One line for whoever wrote a file: the field, what is wrong, and what was found.

    No page shows this, since the choices that it lists may still be locked.
    """
    details = error.errors()[0]
    field, context = ".".join(str(part) for part in details["loc"] if part != "[key]"), details.get("ctx", {})
    line = str(context.get("error") or _reworded(details))
    if "expected" in context:
        line += f" Use {context['expected']}."
    if field and "error" not in context and isinstance(details["input"], str | int | float):
        line += f" Found {details['input']!r:.60}."
    return f"{field}: {line}" if field else line


def _reworded(details: ErrorDetails) -> Message:
    limits = details.get("ctx", {})
    match details["type"]:
        case "value_error" if isinstance(own := next(iter(limits["error"].args), None), Message):
            return own
        case "greater_than_equal":
            return say("The least is %(limit)s.", limit=_number(limits["ge"]))
        case "less_than_equal":
            return say("The most is %(limit)s.", limit=_number(limits["le"]))
        case "greater_than":
            return say("It must be more than %(limit)s.", limit=_number(limits["gt"]))
        case "less_than":
            return say("It must be less than %(limit)s.", limit=_number(limits["lt"]))
        case "string_too_long":
            return say("That is too long. It may have %(limit)s characters.", limit=limits["max_length"])
        case "too_short":
            return say_count("At least one is needed.", "At least %(num)s are needed.", limits["min_length"])
        case "too_long":
            return say_count("There can be only one.", "There can be %(num)s at most.", limits["max_length"])
    return next((message for types, message in _WORDING.items() if details["type"] in types), _NOT_ALLOWED)


def _number(limit: float) -> str:
    return f"{limit:g}"
