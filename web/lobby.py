"""Starting a game, and looking back on past ones."""

from io import BytesIO

from flask import Blueprint, Response, abort, render_template, send_file, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.table.errors import ForbiddenError
from companion.table.seating import hand_over
from web.access import for_players, holders, visitor
from web.bodies import body, done
from web.drawing import draw, screen_viewpoint
from web.errors import RejectedError
from web.games.catalogue import PAGES
from web.games.pages import GamePages
from web.records import bg_stats
from web.records.players import records
from web.records.results import results, write_results
from web.services import Demo, services

blueprint = Blueprint("lobby", __name__, static_folder="records/static", static_url_path="/games/static")


class _DemoChoice(Model):
    spoilers: bool = False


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
    setup = body(rules_type.setup_type)
    if getattr(setup, "host_only", False) and not me.is_host:
        raise ForbiddenError(say("Only the host can do that."))
    game = table.start(rules_type, setup, me.actor(table.snapshot.game))
    if len(holders(game)) == 1:
        hand_over(table.documents, game, 0, me.phone)
        table.notify()
    return done(go=url_for("play.phone"))


@blueprint.get("/games")
@for_players
def past_games() -> str:
    table = services().table
    return render_template(
        "records/games.html", results=results(table), current=table.snapshot.game, PAGES=PAGES
    )


@blueprint.get("/games/players")
@for_players
def player_records() -> str:
    return render_template("records/players.html", records=records(results(services().table)), PAGES=PAGES)


@blueprint.get("/games/results.csv")
@for_players
def export_results() -> Response:
    return send_file(
        BytesIO(write_results(results(services().table))), as_attachment=True, download_name="results.csv"
    )


@blueprint.get("/games/<int:number>")
@for_players
def review(number: int) -> str:
    table = services().table
    game = table.past_game(number)
    link = next(bg_stats.link(result) for result in results(table) if result.number == number)
    return draw("review.html", screen_viewpoint(game), bg_stats=link, **PAGES[game.rules.id].review(game))


@blueprint.post("/games/<int:number>/resume")
@for_players
def resume(number: int) -> Response:
    services().table.resume(number)
    return done(go=url_for("play.phone"))


@blueprint.get("/demo/spoilers")
@for_players
def warn_of_spoilers() -> str:
    _demo()
    return render_template("demo.html", game=services().table.snapshot.game)


@blueprint.post("/demo")
@for_players
def start_demo() -> Response:
    _demo().start(body(_DemoChoice).spoilers)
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
