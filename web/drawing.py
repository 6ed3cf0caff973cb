"""Drawing a game from one visitor's point of view."""

from collections.abc import Sequence
from typing import Any

from flask import abort, render_template, request

from companion.games.messages import RefusalError, say
from companion.table.history.snapshot import GameSnapshot
from companion.table.table import TableState
from web.access import visitor
from web.games.catalogue import PAGES
from web.games.pages import Viewpoint
from web.languages import speaking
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


def _seats_asked(game: GameSnapshot, seats: Sequence[int]) -> list[int]:
    has_question = PAGES[game.rules.id].has_question
    return [
        seat
        for seat in seats
        if seat in game.status.awaited or has_question(game.rules.view(game.state, seat))
    ]


def draw(template: str, at: Viewpoint, snapshot: TableState | None = None, **extra: Any) -> str:
    """`now` is a key for `drawn_once`, for parts that are the same on every page until the game changes."""
    given, seated = services(), roster(at.game)
    context = {
        "actor": at.actor,
        "badges": seated.badges,
        "now": (at.game.log, at.game.recent[0].id, seated),
        "on_screen": False,
        "worker": given.worker.status,
        "game": at.game,
        "holders": seated.holders,
        "names": at.game.rules.names,
        "pages": PAGES[at.game.rules.id],
        "past": None,
        "seat": at.seat,
        "services": given,
        "snapshot": snapshot or given.table.snapshot,
        "seats_asked": _seats_asked,
        "view": at.view,
        "viewer": visitor(),
    }
    with speaking():
        return render_template(template, **{**context, **extra})
