"""The buttons, the check-up, the card and the mat."""

import sys
from io import BytesIO
from time import monotonic

from flask import Blueprint, Response, abort, g, render_template, request, send_file
from flask.blueprints import BlueprintSetupState

from companion.devices import report
from companion.devices.findings import Finding
from companion.devices.networks import lasting_networks
from companion.devices.settings import BUTTONS, HEADER_PIN_OF_GPIO, ButtonSettings
from companion.games.messages import say
from companion.games.validation import InputError
from vision.worker.doubtful import DoubtfulThrows
from vision.worker.zones import WHOLE_PICTURE, zones_of
from web import languages
from web.bodies import body, done
from web.devices.card import render_card
from web.services import services

_MAT_SEATS = range(2, 8)

blueprint = Blueprint(
    "devices",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/devices",
    url_prefix="/settings",
)


@blueprint.record_once
def name_the_system(setup: BlueprintSetupState) -> None:
    setup.app.jinja_env.globals["system"] = sys.platform


@blueprint.get("/buttons")
def buttons() -> str:
    return render_template(
        "devices/buttons.html",
        finding=services().devices.buttons.finding(),
        pins=HEADER_PIN_OF_GPIO,
        settings=BUTTONS.load(services().table.documents),
    )


@blueprint.post("/buttons")
def change_buttons() -> Response:
    settings = body(ButtonSettings)
    tapped = list(settings.model_dump(exclude={"shut_down"}, exclude_none=True).values())
    if len(set(tapped)) < len(tapped):
        raise InputError(say("Only Shut down can share a pin with another button."))
    BUTTONS.save(services().table.documents, settings)
    return done(go="", notice=say("Saved."))


@blueprint.get("/doctor")
def doctor() -> str:
    doubtful = len(DoubtfulThrows(services().folder.profile))
    return render_template("devices/doctor.html", doubtful=min(doubtful, report.THROWS))


@blueprint.get("/doctor/findings")
def findings() -> str:
    return render_template("devices/findings.html", findings=_check_up())


@blueprint.get("/doctor/report")
def download_report() -> Response:
    given, file = services(), BytesIO()
    profile = given.folder.profile if "throws" in request.args else None
    report.write_report(file, given.devices, _check_up(), given.codes, profile)
    file.seek(0)
    return send_file(file, as_attachment=True, download_name="proxima-companion-report.zip")


@blueprint.before_app_request
def start_timing() -> None:
    g.began = monotonic()


@blueprint.after_app_request
def note_timing(response: Response) -> Response:
    if "began" in g and request.endpoint and not request.endpoint.endswith("static"):
        services().devices.journal.timings[request.endpoint].append(monotonic() - g.began)
    return response


@blueprint.get("/power")
def power() -> str:
    return render_template("devices/power.html")


@blueprint.post("/power")
def power_off() -> Response:
    services().devices.power_off()
    return done(notice=say("Shutting down. Wait half a minute before unplugging."))


@blueprint.get("/card")
def card() -> str:
    given = services()
    networks = lasting_networks(given.devices.computer, given.address())
    return render_card(networks, given.codes, languages.language(), languages.gettext)


@blueprint.get("/mat")
def mat() -> str:
    game = services().table.snapshot.game
    seats = request.args.get("seats", max(2, len(game.rules.names)) if game else 4, type=int)
    if seats not in _MAT_SEATS:
        abort(404)
    return render_template("devices/mat.html", zones=zones_of(WHOLE_PICTURE, seats), seat_counts=_MAT_SEATS)


def _check_up() -> list[Finding]:
    given = services()
    return given.devices.check_up(given.folder, given.address())
