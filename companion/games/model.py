"""The base of everything that is stored or sent."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, StringConstraints

from companion.games.migrations import Migration

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=24, pattern=r"^[^\p{Cc}]*$")
]
"""What a player is called."""

_set = object.__setattr__


class Model(BaseModel):
    """An immutable value that refuses fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        fields = self.__dict__ | changes
        if len(fields) > len(self.__dict__):
            unknown = ", ".join(sorted(changes.keys() - self.__dict__.keys()))
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        # The rules copy a dozen models a move, and `model_copy` takes three times as long.
        copy, given = object.__new__(type(self)), self.__pydantic_fields_set__
        _set(copy, "__dict__", fields)
        _set(copy, "__pydantic_fields_set__", given if given.issuperset(changes) else given.union(changes))
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


class Versioned(Model):
    """A value that is stored on its own, with the number of its format."""

    migrations: ClassVar[tuple[Migration, ...]] = ()
    """Run on load. They also migrate the models inside this one."""
