"""How a stored value gets from the shape that an earlier release gave it to today's."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, get_type_hints

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

ShapeT = TypeVar("ShapeT", bound=type)

Json = dict[str, Any]

Migration = Callable[[Json], Json]
"""From one format to the next. It uses no class of ours, since those go on changing, and may edit in place.

A shape lists its migrations in order, so its format is their number plus one.
"""


def stored_by_name(named_tuple: ShapeT) -> ShapeT:
    """pydantic would store a named tuple as a list, in which a new order of fields would swap values."""
    named_tuple.__get_pydantic_core_schema__ = staticmethod(_schema_by_name)  # type: ignore[attr-defined]
    return named_tuple


def _schema_by_name(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    schema: Any = handler.resolve_ref_schema(built := handler(source))
    nested = any(hasattr(part, "_fields") for part in get_type_hints(source).values())
    named = lru_cache(maxsize=256)(_by_name if nested else source._asdict)  # a state holds dozens, many alike
    schema["serialization"] = core_schema.plain_serializer_function_ser_schema(named)
    return built


def _by_name(value: Any) -> Any:
    if hasattr(value, "_fields"):
        return {name: _by_name(part) for name, part in zip(value._fields, value, strict=True)}
    return value
