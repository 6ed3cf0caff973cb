"""Reading what a page sends, and answering it."""

from typing import Any, TypeVar

from flask import Response, abort, jsonify, request
from pydantic import BaseModel, TypeAdapter

from companion.games.messages import Message
from web.languages import translate

BodyT = TypeVar("BodyT", bound=BaseModel)
_OBJECT = TypeAdapter(dict[str, Any])


def json_object() -> dict[str, Any]:
    """The request's JSON. Pydantic parses it, since it limits nesting and refuses broken Unicode."""
    if not request.is_json:
        abort(400)
    return _OBJECT.validate_json(request.get_data())


def body(shape: type[BodyT]) -> BodyT:
    return shape.model_validate(json_object())


def done(*, go: str | None = None, notice: Message | None = None) -> Response:
    """Success. The page's script shows the notice, after going to the address if there is one."""
    return jsonify(go=go, notice=notice and translate(notice))
