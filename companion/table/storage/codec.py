"""Values as they are stored: JSON with every field written out, and the number of its format."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema, from_json

from companion.games.migrations import Json, Migration
from companion.games.model import Model, Versioned

T = TypeVar("T")
VersionedT = TypeVar("VersionedT", bound=Versioned)

_LIMITS = {"ge", "gt", "le", "lt", "max_length", "min_length", "multiple_of", "pattern"}
_NOT_SCHEMAS = {"default", "metadata", "serialization"}


class UnreadableError(ValueError):
    """What was stored is not a value of this shape, in any format that we know."""


@dataclass(frozen=True)
class Codec(Generic[T]):
    adapter: TypeAdapter[T]
    migrations: Sequence[Migration]

    @property
    def format(self) -> int:
        return len(self.migrations) + 1

    def encode(self, value: T, exclude: set[str] | None = None) -> bytes:
        fields = self.adapter.dump_json(value, exclude=exclude)  # twice as fast as going through a dict
        return b'{"format":%d%s%s' % (self.format, b"" if fields == b"{}" else b",", fields[1:])

    def decode(self, body: bytes | str) -> T:
        try:
            stored = from_json(body)
        except (TypeError, ValueError) as error:
            raise UnreadableError(str(error)) from error
        return self.validate(self.migrated(stored))

    def stamped(self, fields: Json) -> Json:
        return {"format": self.format, **fields}

    def migrated(self, stored: Json) -> Json:
        """Today's fields. The first release wrote no format."""
        try:
            fields = dict(stored)
            written = fields.pop("format", 1)
            if not 1 <= written <= self.format:
                raise ValueError(f"format {written} is not known")
            for migrate in self.migrations[written - 1 :]:
                fields = migrate(fields)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise UnreadableError(repr(error)) from error
        return fields

    def validate(self, fields: Json) -> T:
        """What was allowed when it was stored stands, even if it would be refused as input today."""
        try:
            return self.adapter.validate_python(fields)
        except ValidationError:
            try:
                value: T = self._lenient.validate_python(fields)
            except ValidationError as error:
                raise UnreadableError(str(error)) from error
            return value

    @cached_property
    def _lenient(self) -> SchemaValidator:
        return SchemaValidator(_types_only(self.adapter.core_schema))


class SeriesEncoder(Generic[VersionedT]):
    """For one state after another. Most moves change one seat, and the others' JSON is used again."""

    def __init__(self, codec: Codec[VersionedT]) -> None:
        self._codec = codec
        self._last: dict[int, tuple[Model, bytes]] = {}
        """By `id`, which holding the part keeps from being reused."""

    def encode(self, value: VersionedT) -> bytes:
        lists = {name: parts for name, parts in vars(value).items() if _is_models(parts)}
        self._last = {
            id(part): self._last.get(id(part)) or (part, part.__pydantic_serializer__.to_json(part))
            for parts in lists.values()
            for part in parts
        }
        fields = [
            b',"%s":[%s]' % (name.encode(), b",".join([self._last[id(part)][1] for part in parts]))
            for name, parts in lists.items()
        ]
        return b"%s%s}" % (self._codec.encode(value, set(lists))[:-1], b"".join(fields))


def _is_models(value: Any) -> bool:
    return type(value) is tuple and bool(value) and all(isinstance(part, Model) for part in value)


_codecs: dict[type[Versioned], Codec[Any]] = {}


def codec_of(shape: type[VersionedT]) -> Codec[VersionedT]:
    if shape not in _codecs:
        _codecs[shape] = Codec(TypeAdapter(shape), shape.migrations)
    return _codecs[shape]


def _types_only(schema: Any) -> Any:
    """A pydantic core schema without its limits and its validators that run after parsing."""
    if isinstance(schema, list | tuple):
        return type(schema)(map(_types_only, schema))
    if not isinstance(schema, dict):
        return schema
    if not isinstance(kind := schema.get("type"), str):  # such as a model's fields, by name
        return {name: _types_only(part) for name, part in schema.items()}
    kept = {
        key: part if key in _NOT_SCHEMAS else _types_only(part)
        for key, part in schema.items()
        if key not in _LIMITS
    }
    named = {"ref": kept["ref"]} if "ref" in kept else {}
    if kind == "function-after":
        return kept["schema"] | named
    if kind == "model":  # pydantic would otherwise reuse the class's own validator
        shape = kept["cls"]
        return core_schema.no_info_wrap_validator_function(
            lambda given, parse: given if type(given) is shape else shape.model_construct(**parse(given)[0]),
            _forbidding_extras(kept["schema"]),
            **named,
        )
    return kept


def _forbidding_extras(schema: Any) -> Any:
    """A field that no migration has renamed must not be dropped in silence."""
    if schema["type"] == "model-fields":
        return schema | {"extra_behavior": "forbid"}
    return schema | {"schema": _forbidding_extras(schema["schema"])}
