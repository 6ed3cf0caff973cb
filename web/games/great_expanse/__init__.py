"""The Great Expanse's pages."""

from types import SimpleNamespace
from zlib import crc32

from flask import Blueprint, abort

from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.by_hand import HIGHEST
from companion.games.great_expanse.state import COUNTERS, MOST_LIFE, RESOURCES, Core, planet_named
from companion.games.messages import Message, say
from companion.games.model import Name
from web.games.great_expanse import regions
from web.games.pages import At, Context, GamePages
from web.markup import icon

_CORES = {
    Core.CHAOTIC: (
        say("Chaotic Star"),
        say(
            "Once your planet is down, and before Phase Two, you may move one Life marker, whoever owns it."
            " Life must cost as many resources on both planets, and the move cannot make a Species."
        ),
    ),
    Core.DYNAMIC: (
        say("Dynamic Star"),
        say("A new planet also pays the resource shown on its side of the Star."),
    ),
    Core.RED_DWARF: (
        say("Red Dwarf"),
        say(
            "After seeing the two planets you drew, you may pay one resource to put both on the Reserve, in"
            " either order, and draw two that you must accept. Once a turn, while the bag has planets."
        ),
    ),
    Core.BLUE_GIANT: (
        say("Blue Giant"),
        say(
            "With your new planet, you may do one of two things: send a Life marker home, paying its owner "
            "as many resources as Life costs there, or discard a Space tile for three resources."
        ),
    ),
}
"""Each star core's name, and its rule in our words."""
_MEANINGS: dict[str, tuple[str, Message]] = {
    **{
        name: (
            name,
            say("%(goods)s: a resource. Placing a planet brings them, and Life costs them.", goods=label),
        )
        for name, label in RESOURCES.items()
    },
    "gravity": (
        "gravity",
        say("Gravity: on your turn, spend it to exchange a resource or remove a Space tile."),
    ),
    "pool": ("gravity", say("Each planet that is placed takes a Gravity marker from the pool.")),
    "star": ("star", say("Each planet that is placed takes 1 Energy from the Star, until it is spent.")),
    "planet": ("planet", say("The figures are what one Life marker costs on this planet.")),
    "life": (
        "life",
        say("Each shape is a player's Life marker. Their fourth makes a Species, shown with a ring."),
    ),
}

blueprint = Blueprint("great_expanse", __name__, static_folder="static", template_folder="templates")
_FOR_TEMPLATES = SimpleNamespace(
    CORES=_CORES,
    COUNTERS=COUNTERS,
    HIGHEST=HIGHEST,
    MOST_LIFE=MOST_LIFE,
    RESOURCES=RESOURCES,
    hue=lambda name: crc32(name.encode()) * 360 >> 32,
)
blueprint.add_app_template_global(lambda: _FOR_TEMPLATES, "great_expanse")

pages = GamePages(
    rules=GreatExpanse,
    title=say("Exoplanets: The Great Expanse"),
    blurb=say("2 to 5 players, no dice. Gravity, resources and the star cores."),
    blueprint=blueprint,
    uses_dice=False,
    counters=COUNTERS,
    counter_icon=lambda name: icon(f"great_expanse:{name}"),
    meanings={name: (f"great_expanse:{symbol}", text) for name, (symbol, text) in _MEANINGS.items()},
    phone=regions.phone,
    screen=regions.screen,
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
