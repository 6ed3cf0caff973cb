"""The Flask application."""

import gzip

from flask import Flask, Response, request

from companion.devices.attached import Devices
from web import (
    backups,
    calibration,
    dice,
    guards,
    history,
    live,
    lobby,
    play,
    seats,
    settings,
    sheets,
    welcome,
)
from web.access import refuse_strangers
from web.cookies import ClocklessSessions
from web.devices import LINKS, PI_LINKS, camera_pages, strip_pages
from web.devices import pages as device_pages
from web.errors import explain_errors
from web.games.catalogue import PAGES
from web.markup import equip_templates
from web.services import Link, Services

_AREAS = (
    backups,
    calibration,
    camera_pages,
    device_pages,
    dice,
    history,
    live,
    lobby,
    play,
    seats,
    settings,
    sheets,
    strip_pages,
    welcome,
)


def create_app(services: Services) -> Flask:
    app = Flask("web")
    app.extensions["companion"] = services
    app.config["MAX_CONTENT_LENGTH"] = guards.LARGEST_REQUEST
    # Browsers share cookies between ports, so two tables on one machine need different names.
    cookie = f"table-{services.codes.stamp('cookie')[:6]}"
    app.session_interface = ClocklessSessions(cookie, services.codes.secret)
    equip_templates(app)
    explain_errors(app)
    app.before_request(guards.refuse_foreign_requests)
    app.before_request(refuse_strangers)
    app.after_request(guards.add_headers)
    app.after_request(_compress_static_text)
    for area in _AREAS:
        app.register_blueprint(area.blueprint)
    for pages in PAGES.values():
        app.register_blueprint(pages.blueprint, url_prefix=f"/{pages.rules.id}")
    return app


def _compress_static_text(response: Response) -> Response:
    """Styles and scripts are most of a phone's first load."""
    is_static = (request.endpoint or "").rpartition(".")[2] == "static"
    if is_static and response.status_code == 200 and request.path.endswith((".css", ".js", ".svg")):
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=4))
            response.content_encoding = "gzip"
    return response


def settings_links(devices: Devices) -> tuple[Link, ...]:
    return (calibration.link, *LINKS, *(PI_LINKS if devices.computer.model else ()))
