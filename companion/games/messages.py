"""Sentences for players, kept as English templates and values so that each phone can translate them."""

from __future__ import annotations

from gettext import NullTranslations
from typing import Annotated

from pydantic import Field

from companion.games.model import Model


class Message(Model):
    text: str
    plural: str | None = None
    """The template to use instead when the value `num` calls for it."""
    values: dict[str, Annotated[Value, Field(union_mode="left_to_right")]] = {}

    def __str__(self) -> str:
        return self.render(NullTranslations())

    def render(self, language: NullTranslations) -> str:
        def shown(value: Value) -> int | str:
            if isinstance(value, tuple):
                return ", ".join(str(shown(item)) for item in value)
            return value.render(language) if isinstance(value, Message) else value

        count = self.values.get("num")
        if self.plural and isinstance(count, int):
            template = language.ngettext(self.text, self.plural, count)
        else:
            template = language.gettext(self.text)
        return template % {name: shown(value) for name, value in self.values.items()}


Value = str | Message | tuple[str | Message, ...] | int
"""Strings are shown as they are, messages are translated, and a tuple becomes a list with commas."""

Message.model_rebuild()


def say(text: str, /, **values: Value) -> Message:
    """A message. `text` must be a literal with `%(name)s` fields, so that it can be found and translated."""
    return Message(text=text, values=values)


def say_count(one: str, many: str, num: int, /, **values: Value) -> Message:
    """A message whose wording depends on `%(num)s`."""
    return Message(text=one, plural=many, values={"num": num, **values})


class RefusalError(Exception):
    """A well-formed request that cannot be granted now. Nothing has changed."""

    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = message
