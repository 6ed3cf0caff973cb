"""Each page asks the worker's child process, which alone holds the pictures and the profile."""

from base64 import b64encode
from itertools import pairwise
from tempfile import TemporaryFile

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.games.messages import say, say_count
from companion.table.dice.feedback import declared_kinds
from vision.worker import calibration as asks
from vision.worker.doubtful import DoubtfulThrows
from vision.worker.feedback import Basis, Lesson
from vision.worker.messages import Learn
from vision.worker.zones import first_of, zones_of
from web.bodies import body, done
from web.calibration import forms
from web.calibration.kinds import KindMenu
from web.dice.asking import ask
from web.errors import RejectedError
from web.services import services

blueprint = Blueprint(
    "calibration", __name__, url_prefix="/calibration", template_folder="templates", static_folder="static"
)

_WHILE_OPEN = 120
"""Seconds of silence from a page before the game gets throws again. A phone may sleep meanwhile."""
_BETWEEN_PAGES = 5
_USUAL_OUTLINE = ((0.06, 0.08), (0.94, 0.08), (0.94, 0.92), (0.06, 0.92))


def _kinds() -> KindMenu:
    return KindMenu(declared_kinds(services().table.snapshot.game))


def _show(name: str, **context: object) -> str:
    return render_template(
        f"calibration/{name}.html",
        worker=services().worker.status,
        finished=services().worker.calibrations_finished,
        kinds=_kinds(),
        jpeg=lambda picture: f"data:image/jpeg;base64,{b64encode(picture).decode()}",
        **context,
    )


def _doubtful_throws() -> DoubtfulThrows:
    return DoubtfulThrows(services().worker.profile or abort(404))


def _go(page: str, kind: str | None = None) -> Response:
    return done(go=url_for(f".{page}", kind=kind))


@blueprint.get("/")
def overview() -> str:
    worker = services().worker
    doubtful = len(_doubtful_throws()) if worker.profile else 0
    summary = ask(asks.Summarise()) if worker.status.sees else None
    game = services().table.snapshot.game
    return _show("overview", summary=summary, doubtful=doubtful, practice=game and game.practice)


@blueprint.post("/presence")
def keep_throws_from_game() -> Response:
    presence, worker = body(forms.Heartbeat), services().worker
    # A page still speaks while it unloads after "Finish and play", and must not begin another calibration.
    if presence.finished in (None, worker.calibrations_finished) and (
        worker.status.calibrating or not presence.leaving
    ):
        worker.calibrate_for(_BETWEEN_PAGES if presence.leaving else _WHILE_OPEN)
    return done()


@blueprint.post("/finish")
def finish() -> Response:
    services().worker.finish_calibration()
    return done(go=url_for("welcome.index"))


@blueprint.get("/picture.jpg")
def picture() -> Response:
    return Response(services().worker.picture() or abort(404), mimetype="image/jpeg")


@blueprint.get("/aim")
def aim() -> str:
    return _show("aim", summary=ask(asks.Summarise()))


@blueprint.get("/aim/advice")
def advice() -> str:
    return _show("advice", aim=ask(asks.CheckAim()))


@blueprint.post("/lock")
def lock() -> Response:
    wanted = body(forms.Lock).wanted
    ask(asks.LockCamera(wanted))
    return _go("tray" if wanted else "aim")


@blueprint.get("/tray")
def tray() -> str:
    summary = ask(asks.Summarise())
    outline = summary.outline if len(summary.outline) == 4 else _USUAL_OUTLINE
    zones = services().worker.status.zones
    seats, first = len(zones), first_of(zones, outline, len(zones))
    return _show("tray", outline=outline, seats=seats, first=first, most_zones=forms.MOST_ZONES)


@blueprint.post("/tray/zones")
def preview_zones() -> Response:
    zoning = body(forms.Zoning)
    return jsonify(zones_of(zoning.outline, zoning.seats, zoning.first))


@blueprint.post("/tray")
def lay_out() -> Response:
    zoning = body(forms.Zoning)
    if not zoning.is_a_tray:
        raise RejectedError(say("Put each handle on its own corner of the tray."), 400)
    ask(asks.LayOut(zoning.outline, zones_of(zoning.outline, zoning.seats, zoning.first)))
    return _go("empty")


@blueprint.get("/empty")
def empty() -> str:
    return _show("empty", occupied="occupied" in request.args)


@blueprint.post("/empty")
def learn_empty() -> Response:
    if ask(asks.LearnEmptyTray(body(forms.EmptyTrayForm).despite_dice)):
        return _go("dice", _kinds().usual[0].id)
    return done(go=url_for(".empty", occupied=1))


@blueprint.post("/dice")
def choose_kind() -> Response:
    return _go("dice", kind=body(forms.OtherKind).kind)


@blueprint.get("/dice/<kind>")
def dice(kind: str) -> str:
    chosen = _kinds().called(forms.OtherKind(kind=kind).kind)
    following = next((after for before, after in pairwise(_kinds().usual) if before == chosen), None)
    return _show("dice", kind=chosen, following=following, summary=ask(asks.Summarise()))


@blueprint.post("/photo")
def take_photo() -> str:
    kind = _kinds().called(body(forms.OtherKind).kind)
    return _show("photo", kind=kind, photo=ask(asks.TakePhoto(kind.id)), skip=forms.SKIP)


@blueprint.post("/faces")
def teach() -> Response:
    lesson = body(forms.Naming)
    faces = tuple(None if face == forms.SKIP else face for face in lesson.faces)
    ask(asks.Teach(lesson.photo, lesson.kind, faces))
    learnt = sum(face is not None for face in faces)
    return done(go="", notice=say_count("Learnt %(num)s die.", "Learnt %(num)s dice.", learnt))


@blueprint.post("/forget")
def forget() -> Response:
    ask(asks.ForgetExamples(body(forms.Forgetting).examples))
    return done(go="", notice=say("Forgotten."))


@blueprint.get("/test")
def test() -> str:
    services().worker.forget_test_throw()  # it is a teaching photo, and no test
    return _show("test")


@blueprint.get("/test/throw")
def test_throw() -> ResponseReturnValue:
    throw = services().worker.test_throw
    if throw is None or request.args.get("after") == throw.id:
        return "", 204
    summary = ask(asks.Summarise())
    seen = [example.kind for example in summary.examples] + [lying.die.kind for lying in throw.dice]
    offered = dict.fromkeys([kind.id for kind in _kinds().usual] + seen)
    return _show("throw", throw=throw, summary=summary, offered=offered)


@blueprint.post("/test/correction")
def correct() -> Response:
    correction = body(forms.Correction)
    ask(Learn((Lesson(correction.die, correction.kind, correction.face, Basis.CONFIRMED),)))
    return done(notice=say("Corrected."))


@blueprint.get("/report")
def report() -> str:
    return _show("report", weaknesses=ask(asks.ReviewProfile()), summary=ask(asks.Summarise()))


@blueprint.get("/corrections")
def corrections() -> str:
    return _show("corrections", summary=ask(asks.Summarise()))


@blueprint.get("/doubtful-throws.zip")
def export() -> Response:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    _doubtful_throws().export(file)
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name="doubtful-throws.zip")
