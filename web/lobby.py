"""Starting a game, and looking back on past ones."""

from flask import Blueprint, Response, abort, render_template, url_for

from companion.games.messages import say
from companion.table.seating import take_seat
from web.access import for_players, holders, visitor
from web.bodies import body, done
from web.drawing import draw, screen_viewpoint
from web.errors import RejectedError
from web.games.catalogue import PAGES
from web.games.pages import GamePages
from web.services import Demo, services

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/new")
@for_players
def choose() -> str:
    return render_template("choose.html", PAGES=PAGES)


@blueprint.get("/new/<rules>")
@for_players
def set_up(rules: str) -> str:
    pages, table = _pages(rules), services().table
    return render_template(
        pages.template("new"),
        pages=pages,
        last=table.last_setup(pages.rules),
        library=table.library(pages.rules),
    )


@blueprint.post("/new/<rules>")
@for_players
def start(rules: str) -> Response:
    rules_type, table, me = _pages(rules).rules, services().table, visitor()
    game = table.start(rules_type, body(rules_type.setup_type), me.actor(table.snapshot.game))
    if len(holders(game)) == 1:
        take_seat(table.documents, game.rules.names, 0, me.phone, host=True)
        table.notify()
    return done(go=url_for("play.phone"))


@blueprint.get("/games")
@for_players
def past_games() -> str:
    table = services().table
    return render_template(
        "past_games.html", games=table.past_games(), current=table.snapshot.game, PAGES=PAGES
    )


@blueprint.get("/games/<int:number>")
@for_players
def review(number: int) -> str:
    game = services().table.past_game(number)
    return draw("review.html", screen_viewpoint(game), **PAGES[game.rules.id].review(game))


@blueprint.post("/games/<int:number>/resume")
@for_players
def resume(number: int) -> Response:
    services().table.resume(number)
    return done(go=url_for("play.phone"))


@blueprint.post("/demo")
@for_players
def start_demo() -> Response:
    _demo().start()
    return done(go=url_for("play.phone"))


@blueprint.post("/demo/throw")
@for_players
def throw_demo_dice() -> Response:
    _demo().throw()
    return done()


def _pages(rules: str) -> GamePages:
    if rules not in PAGES:
        abort(404)
    return PAGES[rules]


def _demo() -> Demo:
    demo = services().demo
    if demo is None:
        raise RejectedError(say("The demo is not available."), 404)
    return demo
