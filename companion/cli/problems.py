"""Validation errors in one line."""

from pydantic import ValidationError


def first_problem(error: ValidationError) -> str:
    """The first field at fault, what is wrong with it and the value given."""
    problem = error.errors()[0]
    field = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    if problem["type"] == "value_error":
        cause = problem["msg"].removeprefix("Value error, ")
    elif problem["type"] == "extra_forbidden":
        cause = "no such field"
    elif problem["type"] == "string_pattern_mismatch":
        cause = f"{problem['input']!r:.60} holds a character that is not allowed"
    else:
        cause = problem["msg"][0].lower() + problem["msg"][1:]
        if isinstance(problem["input"], str | int | float) and field:
            cause += f" (found {problem['input']!r:.60})"
    return f"{field}: {cause}" if field else cause
