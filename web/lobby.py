"""Starting a game, and looking back on past ones."""

from io import BytesIO
from threading import RLock

from flask import Blueprint, Response, abort, render_template, request, send_file, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.table.errors import ForbiddenError
from companion.table.seating import hand_over
from web.access import for_players, visitor
from web.bodies import body, done
from web.drawing import draw, screen_viewpoint
from web.errors import QuestionError, RejectedError
from web.games.catalogue import PAGES
from web.games.pages import GamePages
from web.records import bg_stats
from web.records.players import records
from web.records.results import results, write_results
from web.services import Demo, services

blueprint = Blueprint("lobby", __name__, static_folder="records/static", static_url_path="/games/static")
_changing_game = RLock()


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
    with _changing_game:
        game, config = table.snapshot.game, rules_type.build_config(setup, table.library(rules_type))
        just_started = game and not game.practice and game.recent[0].id == 1 and game.rules.config == config
        if not just_started:
            _ask_before_replacing()
            game = table.start(rules_type, setup, me.actor(game))
            people = [seat for seat in range(len(game.rules.names)) if seat not in game.status.absent]
            if len(people) == 1:
                hand_over(table.documents, game, people[0], me.phone)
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
    table = services().table
    wanted = table.past_game(number)
    if wanted.status.over and not wanted.practice and not visitor().is_host:
        raise ForbiddenError(say("Only the host can reopen a finished game."))
    with _changing_game:
        if table.snapshot.game is None or table.snapshot.game.id != number:
            _ask_before_replacing()
            table.resume(number)
    return done(go=url_for("play.phone"))


@blueprint.get("/demo/spoilers")
@for_players
def warn_of_spoilers() -> str:
    _demo()
    return render_template("demo.html")


@blueprint.post("/demo")
@for_players
def start_demo() -> Response:
    demo, choice = _demo(), body(_DemoChoice)
    with _changing_game:
        _ask_before_replacing()
        demo.start(choice.spoilers)
    return done(go=url_for("play.phone"))


@blueprint.post("/demo/throw")
@for_players
def throw_demo_dice() -> Response:
    _demo().throw()
    return done()


def _ask_before_replacing() -> None:
    """The answer names the game, so that it does not also replace one that has been started since."""
    game = services().table.snapshot.game
    if game and not (game.practice or game.status.over or request.args.get("replacing", type=int) == game.id):
        question = say(
            "A game is on the table: %(names)s, at turn %(turn)s. Put it away for everyone? "
            "It will wait among the past games.",
            names=tuple(game.rules.names),
            turn=game.status.turn,
        )
        raise QuestionError(question, yes=f"{request.path}?replacing={game.id}")


def _pages(rules: str) -> GamePages:
    if rules not in PAGES:
        abort(404)
    return PAGES[rules]


def _demo() -> Demo:
    demo = services().demo
    if demo is None:
        raise RejectedError(say("The demo is not available."), 404)
    return demo
