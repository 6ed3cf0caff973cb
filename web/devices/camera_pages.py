"""Choosing the camera, and pairing a phone as one."""

from typing import Literal

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.devices.camera import CameraController
from companion.devices.settings import CAMERA, CameraSettings
from companion.games.messages import RefusalError, say
from companion.games.model import Model
from companion.games.validation import InputError
from web.access import visitor
from web.bodies import body, done
from web.services import services

blueprint = Blueprint("cameras", __name__, url_prefix="/settings/camera")


class _Source(Model):
    source: str = "auto"


class _Choice(_Source):
    address: str = Field(default="", max_length=500)
    """For the source `stream`."""
    mains_hz: Literal[50, 60] | None = None


@blueprint.get("")
def index() -> str:
    camera, settings = services().devices.camera, CAMERA.load(services().table.documents)
    return render_template("devices/camera.html", camera=camera, settings=settings, webcams=camera.webcams())


@blueprint.post("")
def change() -> Response:
    choice, camera = body(_Choice), services().devices.camera
    source = choice.address.strip() if choice.source == "stream" else choice.source
    if choice.source == "stream" and "://" not in source:
        raise InputError(say("Enter the whole address, starting with http:// or rtsp://."), field="address")
    camera.choose(CameraSettings(source=source, mains_hz=choice.mains_hz))
    if camera.source.is_phone:
        return done(go=url_for(".pairing"))
    return done(go="", notice=say("Saved."))


@blueprint.post("/source")
def choose_source() -> Response:
    camera = services().devices.camera
    camera.choose(CameraSettings(source=body(_Source).source, mains_hz=camera.source.mains_hz))
    return done(go="")


@blueprint.get("/preview")
def preview() -> Response:
    picture = services().devices.camera.preview(request.args.get("webcam", ""))
    return Response(picture or abort(404), mimetype="image/jpeg")


@blueprint.app_template_global()
def camera_to_choose() -> CameraController | None:
    camera = services().devices.camera
    return camera if visitor().is_host and camera.awaits_choice else None


@blueprint.get("/finding")
def finding() -> str:
    return render_template("devices/findings.html", findings=[services().devices.camera.finding()])


@blueprint.get("/phone")
def pairing() -> ResponseReturnValue:
    if (link := services().pairing_link()) is None:
        return redirect(url_for(".index"))
    return render_template("devices/pairing.html", camera=services().devices.camera, link=link)


@blueprint.post("/phone")
def choose_phone() -> Response:
    camera = services().devices.camera
    if camera.override and not camera.override.is_phone:
        raise RefusalError(
            say(
                "The table was started with --camera %(source)s, which overrides this.",
                source=str(camera.override),
            )
        )
    camera.choose(CAMERA.load(services().table.documents).replace(source="phone"))
    return done(go=url_for(".pairing"))
