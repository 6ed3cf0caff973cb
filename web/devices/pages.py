"""The camera, the buttons, the check-up and the card."""

from flask import Blueprint, Response, render_template

from companion.devices.networks import lasting_networks
from companion.devices.settings import BUTTONS, CAMERA, HEADER_PIN_OF_GPIO, ButtonSettings, CameraSettings
from companion.games.messages import say
from companion.table.errors import MalformedError
from web import languages
from web.bodies import body, done
from web.devices.card import render_card
from web.services import services

blueprint = Blueprint(
    "devices",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/devices",
    url_prefix="/settings",
)


@blueprint.get("/camera")
def camera() -> str:
    settings = CAMERA.load(services().table.documents)
    webcams = {str(index): name for index, name in services().devices.camera.webcams().items()}
    if settings.source.isdecimal():
        webcams.setdefault(settings.source, "")  # unplugged, but still the choice
    return render_template(
        "devices/camera.html",
        camera=services().devices.camera,
        settings=settings,
        webcams=webcams,
    )


@blueprint.post("/camera")
def change_camera() -> Response:
    CAMERA.save(services().table.documents, body(CameraSettings))
    return done(go="", notice=say("Saved."))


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
    tapped = [pin for pin in (settings.end_turn, settings.undo, settings.read_again) if pin is not None]
    if len(set(tapped)) < len(tapped):
        raise MalformedError(say("Only Shut down can share a pin with another button."))
    BUTTONS.save(services().table.documents, settings)
    return done(go="", notice=say("Saved."))


@blueprint.get("/doctor")
def doctor() -> str:
    return render_template("devices/doctor.html")


@blueprint.get("/doctor/findings")
def findings() -> str:
    given = services()
    found = given.devices.check_up(given.folder, given.address())
    return render_template("devices/findings.html", findings=found)


@blueprint.get("/camera/finding")
def camera_finding() -> str:
    return render_template("devices/findings.html", findings=[services().devices.camera.finding()])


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
    networks = lasting_networks(given.devices.board, given.address())
    return render_card(networks, given.codes, languages.language(), languages.gettext)
