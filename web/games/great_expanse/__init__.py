"""The Great Expanse's pages."""

from flask import Blueprint, abort

from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.by_hand import HIGHEST
from companion.games.great_expanse.checks import planet_named
from companion.games.great_expanse.resources import COUNTERS, RESOURCES
from companion.games.great_expanse.state import MOST_LIFE
from companion.games.messages import say
from companion.games.model import Name
from web.games.great_expanse.cores import CORES
from web.games.pages import At, Context, GamePages
from web.markup import icon
from web.regions import whole

blueprint = Blueprint("great_expanse", __name__, static_folder="static", template_folder="templates")
blueprint.add_app_template_global(
    lambda: {"CORES": CORES, "HIGHEST": HIGHEST, "MOST_LIFE": MOST_LIFE, "RESOURCES": RESOURCES},
    "great_expanse",
)

pages = GamePages(
    rules=GreatExpanse,
    title=say("Exoplanets: The Great Expanse"),
    blurb=say("2 to 5 players, no dice. Gravity, resources and the star cores."),
    blueprint=blueprint,
    uses_dice=False,
    counters=COUNTERS,
    counter_icon=lambda name: icon(f"great_expanse:{name}"),
    phone=lambda at: {"seat": whole("great_expanse/seat.html")},
    screen=lambda at: {"board": whole("great_expanse/screen.html")},
    has_question=lambda view: view.state.players[view.seat].unconfirmed,
)


def _seated(at: At) -> Context:
    if at.seat is None:
        abort(404)
    return {}


@pages.sheet
def adjust(at: At) -> Context:
    return _seated(at)


@pages.sheet
def alignments(at: At, turn: int) -> Context:
    return {**_seated(at), "turn": turn}


@pages.sheet
def life(at: At) -> Context:
    return _seated(at)


@pages.sheet
def overrule(at: At) -> Context:
    return _seated(at)


@pages.sheet
def core(at: At) -> Context:
    return _seated(at)


@pages.sheet
def finish(at: At) -> Context:
    return _seated(at)


@pages.sheet
def new_planet(at: At) -> Context:
    return _seated(at)


@pages.sheet
def planet(at: At, name: Name) -> Context:
    return {**_seated(at), "planet": planet_named(at.view.state, name)}


@pages.sheet
def reference(at: At) -> Context:
    return {}
