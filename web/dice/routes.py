"""Pictures of throws, and what players tell the camera outside the game."""

from typing import Literal

from flask import Blueprint, Response, abort, request

from companion.games.commands import Label
from companion.games.messages import RefusalError, say
from companion.games.model import Model
from companion.table.dice.camera_dice import latest_camera_dice
from companion.table.dice.zone_offer import close_zone_offer, could_use_zones, zones_are_on_offer
from companion.table.history.snapshot import GameSnapshot
from vision.worker.calibration import LayOut
from vision.worker.feedback import Basis, Lesson
from vision.worker.zones import first_of, zones_of
from web.access import Rank, for_players, visitor
from web.bodies import body, done
from web.dice import prompts, tray
from web.dice.asking import ask
from web.drawing import current_game
from web.services import services

blueprint = Blueprint(
    "dice", __name__, url_prefix="/dice", template_folder="templates", static_folder="static"
)

for _function in (
    could_use_zones,
    prompts.held_throw,
    prompts.is_earlier,
    prompts.thrown_with,
    tray.latest_tray,
    tray.tray_showing,
    tray.tray_with_zones,
):
    blueprint.add_app_template_global(_function)


class _ZoneChoice(Model):
    choice: Literal["use", "turn", "none"]


class _Confirmation(Model):
    die: Label


class _Pause(Model):
    paused: bool
    counting: Label | None = None


@blueprint.app_template_global()
def camera_paused() -> bool:
    return services().table.snapshot.paused and visitor().rank >= Rank.PLAYER


@blueprint.app_template_global()
def zones_offered(game: GameSnapshot) -> bool:
    return services().worker.status.sees and zones_are_on_offer(services().table.documents, game)


@blueprint.get("/throw.jpg")
@for_players
def throw_picture() -> Response:
    throw = services().table.pictures.throw(request.args.get("throw", ""))
    return Response(throw.picture if throw else abort(404), mimetype="image/jpeg")


@blueprint.post("/pause")
@for_players
def pause() -> Response:
    sent = body(_Pause)
    services().table.pause(sent.paused, counting=sent.counting)
    return done()


@blueprint.post("/zones")
@for_players
def choose_zones() -> Response:
    choice, game, status = body(_ZoneChoice).choice, current_game(), services().worker.status
    seats = len(game.rules.names)
    first = (first_of(status.zones, status.outline, seats) + (choice == "turn")) % seats
    zones = () if choice == "none" else zones_of(status.outline, seats, first)
    if zones != status.zones:
        ask(LayOut(status.outline, zones))
    if choice != "turn":
        close_zone_offer(services().table.documents, game)
    services().table.notify()
    return done()


@blueprint.post("/confirmation")
@for_players
def confirm() -> Response:
    """A second answer about a symbol, which changes nothing in the game."""
    wanted = body(_Confirmation).die
    die = next((die for die in latest_camera_dice(current_game()) if die.id == wanted), None)
    if die is None:
        raise RefusalError(say("That is no longer part of the game."))
    services().worker.learn([Lesson(die.id, die.shows.kind, die.shows.face, Basis.CONFIRMED)])
    return done(notice=say("Confirmed."))
