"""Sheets: menus that open over a page, outside the region that updates redraw."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, abort, request
from markupsafe import Markup

from web import dice, frames, history
from web.access import for_players, visitor
from web.drawing import asked_seat, current_game, draw, draw_regions
from web.games.catalogue import PAGES
from web.games.pages import At, Context, Viewpoint, checked
from web.regions import assemble

blueprint = Blueprint("sheets", __name__)


@blueprint.get("/sheets/<name>")
@for_players
def sheet(name: str) -> str:
    game = current_game()
    at = Viewpoint(game, asked_seat(game), visitor().actor(game))
    at.actor.require(at.seat)
    at = history.at_bookmark(at, past := request.args.get("past"))
    at = replace(at, past=bool(past))
    pages = PAGES[game.rules.id]
    if name in pages.sheets:
        prepare, template = pages.sheets[name], pages.template(f"sheets/{name}")
    elif name in _SHELL_SHEETS:
        prepare, template = _SHELL_SHEETS[name], f"sheets/{name}.html"
    else:
        abort(404)
    arguments = {key: value for key, value in request.args.items() if key not in ("seat", "past")}
    return draw(template, at, past=past, seat_page=partial(_seat_page, at), **prepare(at, **arguments))


def _seat_page(at: Viewpoint) -> Markup:
    return assemble(draw_regions(frames.seat_page(at), "seat", at), "seat")


def _plain(at: At) -> Context:
    return {}


def _seat(at: At) -> Context:
    if at.seat is None:
        abort(404)
    return {}


def _seats(at: At) -> Context:
    return {"on_screen": at.seat is None and visitor().is_screen}


def _explain(at: At, icons: str) -> Context:
    known = PAGES[at.game.rules.id].meanings
    return {"meanings": {name: known[name] for name in icons.split() if name in known} or abort(404)}


_SHELL_SHEETS = {
    **dict.fromkeys(("camera", "enter_dice", "invite", "menu", "more", "moves"), checked(_plain)),
    "badge": checked(_seat),
    "explain": checked(_explain),
    "seats": checked(_seats),
    **dice.SHEETS,
    **history.SHEETS,
    "seat": checked(_seat),
}
