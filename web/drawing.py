"""Drawing a game from one visitor's point of view."""

from typing import Any

from flask import abort, current_app, render_template, request

from companion.games.messages import RefusalError, say
from companion.table.history.snapshot import GameSnapshot
from web.access import visitor
from web.games.catalogue import PAGES
from web.games.pages import Viewpoint
from web.regions import Regions, Renderer
from web.roster import roster
from web.services import services


def current_game() -> GameSnapshot:
    game = services().table.snapshot.game
    if game is None:
        raise RefusalError(say("No game is on the table."))
    return game


def asked_seat(game: GameSnapshot) -> int | None:
    seat = request.args.get("seat", type=int)
    if seat is not None and not 0 <= seat < len(game.rules.names):
        abort(404)
    return seat


def phone_viewpoint(game: GameSnapshot) -> Viewpoint:
    """A shared phone shows the seat that was asked for, or else follows the game among its seats."""
    me = visitor()
    own, asked = me.own_seats(game), request.args.get("seat", type=int)
    wanted = (asked, *game.status.awaited, game.status.active, *own)
    return Viewpoint(game, next((seat for seat in wanted if seat in own), None), me.actor(game))


def screen_viewpoint(game: GameSnapshot) -> Viewpoint:
    return Viewpoint(game, None, visitor().actor(game))


def draw(template: str, at: Viewpoint, **extra: Any) -> str:
    given, seated = services(), roster(at.game)
    context = {
        "actor": at.actor,
        "badges": seated.badges,
        "on_screen": False,
        "worker": given.worker.status,
        "game": at.game,
        "holders": seated.holders,
        "names": at.game.rules.names,
        "pages": PAGES[at.game.rules.id],
        "past": at.past,
        "seat": at.seat,
        "services": given,
        "snapshot": given.table.snapshot,
        "view": at.view,
        "viewer": visitor(),
    }
    return render_template(template, **{**context, **extra})


def draw_regions(regions: Regions, root: str, at: Viewpoint) -> dict[str, str]:
    renderer: Renderer = current_app.extensions["renderer_of"](at.game.id)
    return renderer.render(regions, root, lambda template: draw(template, at))
