"""Sheets: menus that open over a page, outside the region that updates redraw."""

from flask import Blueprint, abort, request

from web import dice, history
from web.access import for_players, visitor
from web.drawing import asked_seat, current_game, draw
from web.games.catalogue import PAGES
from web.games.pages import At, Context, Viewpoint, checked

blueprint = Blueprint("sheets", __name__)


@blueprint.get("/sheets/<name>")
@for_players
def sheet(name: str) -> str:
    game = current_game()
    at = Viewpoint(game, asked_seat(game), visitor().actor(game))
    at.actor.require(at.seat)
    at = history.at_bookmark(at, past := request.args.get("past"))
    pages = PAGES[game.rules.id]
    if name in pages.sheets:
        prepare, template = pages.sheets[name], pages.template(f"sheets/{name}")
    elif name in _SHELL_SHEETS:
        prepare, template = _SHELL_SHEETS[name], f"sheets/{name}.html"
    else:
        abort(404)
    arguments = {key: value for key, value in request.args.items() if key not in ("seat", "past")}
    return draw(template, at, past=past, **prepare(at, **arguments))


def _plain(at: At) -> Context:
    return {}


def _seat(at: At) -> Context:
    if at.seat is None:
        abort(404)
    return {}


def _seats(at: At) -> Context:
    return {"on_screen": at.seat is None and visitor().is_screen}


_SHELL_SHEETS = {
    **dict.fromkeys(("camera", "enter_dice", "invite", "menu", "moves"), checked(_plain)),
    "badge": checked(_seat),
    "seats": checked(_seats),
    **dice.SHEETS,
    **history.SHEETS,
    "seat": checked(_seat),
}
