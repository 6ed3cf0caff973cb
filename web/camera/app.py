"""The page and the route for its pictures. Nothing else of the table is served on this port."""

import hmac
from collections.abc import Callable

from flask import Blueprint, Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.devices import phone
from companion.games.messages import Message, RefusalError, say
from companion.table.errors import ForbiddenError
from web import guards
from web.languages import translate
from web.markup import equip_templates

_STATUS_OF = {
    phone.PictureWantedError: 428,
    phone.ReplacedError: 409,
    phone.TooFastError: 429,
    ForbiddenError: 403,
}
_UNPAIRED = say("This phone is not paired. Scan the code that the host has under Settings, Camera.")


def create_camera_app(receiver: phone.PhoneReceiver, token: Callable[[], str | None]) -> Flask:
    """`token` gives the secret in the page's address, or `None` while no phone is wanted."""
    app = Flask("web")
    app.config["MAX_CONTENT_LENGTH"] = phone.LARGEST_FRAME
    equip_templates(app)
    app.after_request(guards.add_headers)
    blueprint = Blueprint("camera", __name__, "static", "/static/camera", "templates")

    def check(given: str) -> None:
        if not ((right := token()) and hmac.compare_digest(given.encode(), right.encode())):
            raise ForbiddenError(_UNPAIRED)

    @blueprint.get("/camera/<given>")
    def page(given: str) -> str:
        check(given)
        return render_template("camera/page.html", longest_side=phone.LONGEST_SIDE)

    @blueprint.post("/camera/<given>")
    def frame(given: str) -> ResponseReturnValue:
        check(given)
        sender, flags = request.args["sender"], request.args
        receiver.receive(sender, request.get_data(), still="still" in flags, take_over="take_over" in flags)
        return "", 204

    @app.errorhandler(RefusalError)
    def refused(error: RefusalError) -> ResponseReturnValue:
        return _refusal(error.message, _STATUS_OF.get(type(error), 400))

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        message = say("That is too large to accept.") if error.code == 413 else _UNPAIRED
        return _refusal(message, error.code or 500)

    app.register_blueprint(blueprint)
    return app


def _refusal(message: Message, status: int) -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("camera/refused.html", message=message), status
    return jsonify(error=translate(message)), status
