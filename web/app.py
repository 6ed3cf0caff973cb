"""The Flask application."""

from collections.abc import Iterable

from flask import Blueprint, Flask

from web import guards, live, lobby, play, settings, sheets, welcome
from web.access import refuse_strangers
from web.cookies import ClocklessSessions
from web.errors import explain_errors
from web.games.catalogue import PAGES
from web.markup import equip_templates
from web.services import Services


def create_app(services: Services, extra: Iterable[Blueprint] = ()) -> Flask:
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
    for area in (live, lobby, play, settings, sheets, welcome):
        app.register_blueprint(area.blueprint)
    for pages in PAGES.values():
        app.register_blueprint(pages.blueprint, url_prefix=f"/{pages.rules.id}")
    for blueprint in extra:
        app.register_blueprint(blueprint)
    return app
