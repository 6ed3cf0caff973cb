"""Refusals, as a page for a browser and as JSON for the page's script."""

from collections.abc import Sequence

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from companion.games.messages import Message, RefusalError, say
from companion.games.validation import FieldError, InputError
from companion.table.errors import DamagedError, DataError, ForbiddenError
from web.languages import translate

_STATUS_OF = {ForbiddenError: 403, DamagedError: 422, DataError: 507}
_MESSAGE_OF = {
    400: say("That request could not be read."),
    404: say("There is no such page."),
    413: say("That is too large to accept."),
    500: say("Something went wrong. The game is saved as it last stood."),
}


class RejectedError(RefusalError):
    """A refusal with an HTTP status of its own."""

    def __init__(self, message: Message, status: int) -> None:
        super().__init__(message)
        self.status = status


class QuestionError(RefusalError):
    """The page asks its user first, and if they agree sends the same again to the address `yes`."""

    def __init__(self, message: Message, yes: str) -> None:
        super().__init__(message)
        self.yes = yes


def explain_errors(app: Flask) -> None:
    @app.errorhandler(QuestionError)
    def asked(error: QuestionError) -> ResponseReturnValue:
        return jsonify(error=translate(error.message), yes=error.yes), 409

    @app.errorhandler(RefusalError)
    def refused(error: RefusalError) -> ResponseReturnValue:
        status = error.status if isinstance(error, RejectedError) else _STATUS_OF.get(type(error), 409)
        return _answer(error.message, status)

    @app.errorhandler(InputError)
    def mistaken(error: InputError) -> ResponseReturnValue:
        return _answer(error.message, 400, error.problems)

    @app.errorhandler(ValidationError)
    def invalid(error: ValidationError) -> ResponseReturnValue:
        return mistaken(InputError.of(error))

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        status = error.code or 500
        return _answer(_MESSAGE_OF.get(status, _MESSAGE_OF[400]), status)


def wants_a_page() -> bool:
    """Browsers name HTML when they navigate; scripts accept anything."""
    return "text/html" in request.accept_mimetypes.values()


def _answer(message: Message, status: int, problems: Sequence[FieldError] = ()) -> ResponseReturnValue:
    if wants_a_page():
        return render_template("error.html", message=message), status
    listed = [{"field": field, "text": translate(text)} for field, text in problems]
    return jsonify(error=translate(message), **({"problems": listed} if listed else {})), status
