"""ExoBase's pages."""

from types import SimpleNamespace
from typing import Annotated

from flask import Blueprint
from pydantic import Field

from companion.games.commands import Label
from companion.games.exobase import ExoBase, by_hand, keys
from companion.games.exobase.cards import FigureIndex
from companion.games.exobase.figures import Founder, Location, TaskCard, title
from companion.games.exobase.goods import GOODS, RESOURCES
from companion.games.exobase.rulebook import FOUNDERS, FULL_HEALTH, PARTLY_KNOWN
from companion.games.messages import say
from companion.games.model import Name
from companion.table.history.snapshot import GameSnapshot
from web.games.exobase import regions
from web.games.exobase.drafts import drafts
from web.games.pages import At, Context, GamePages
from web.markup import icon

blueprint = Blueprint("exobase", __name__, static_folder="static", template_folder="templates")
_TALLIES = {
    **RESOURCES,
    "production": say("Production"),
    "health": say("Health"),
    "energy": say("Energy"),
    "score": say("Score"),
}
_MEANINGS = {
    **{
        name: (
            f"exobase:{name}",
            say("%(goods)s: a resource. What does not fit in storage is lost.", goods=label),
        )
        for name, label in RESOURCES.items()
    },
    "any": ("exobase:any", say("That much of one resource, which you choose.")),
    "energy": ("exobase:energy", say("Energy powers locations. Building and upgrading need some to spare.")),
    "health": (
        "exobase:health",
        say("Health. On 1, a founder gains one resource less from work; on 0, dies."),
    ),
    "production": (
        "exobase:production",
        say("Production is added to storage each morning. To win, all five must reach green."),
    ),
    "danger": ("warning", say("Danger: throw this many dice, and lose 1 health for each that shows 1 to 4.")),
    "target": ("exobase:target", say("A target roll damages a location that shows the number thrown.")),
    "level": ("exobase:upgrade", say("Each bar is a level. A founder can upgrade a location by one.")),
    "damage": ("exobase:repair", say("A damaged location needs repair. A second hit destroys it.")),
    "dark": ("exobase:energy", say("Without power, a location offers no work and produces nothing.")),
    "bonus": ("exobase:door", say("A neighbour adds one resource to this work. Such bonuses do not add up.")),
}
_FOR_TEMPLATES = SimpleNamespace(
    COUNTERS=by_hand.COUNTERS,
    FOUNDERS=FOUNDERS,
    FULL_HEALTH=FULL_HEALTH,
    GOODS=GOODS,
    PARTLY_KNOWN=PARTLY_KNOWN,
    RESOURCES=RESOURCES,
    TALLIES=_TALLIES,
    drafts=drafts,
    keys=keys,
    title=title,
)
blueprint.add_app_template_global(lambda: _FOR_TEMPLATES, "exobase")


def _day_by_day(game: GameSnapshot) -> Context:
    """Each day as it stood at its end."""
    last = {state.turn: state for state in game.milestones() if state.turn}
    return {"days": [game.rules.view(state, None) for state in last.values()]}


pages = GamePages(
    rules=ExoBase,
    title=say("ExoBase"),
    blurb=say("Solo, with ordinary dice. The table keeps the base's counters."),
    blueprint=blueprint,
    counters=_TALLIES,
    counter_icon=lambda name: icon(f"exobase:{name}"),
    meanings=_MEANINGS,
    phone=regions.phone,
    screen=regions.screen,
    has_question=lambda view: view.state.unconfirmed,
    dice_that_matter=lambda dice: [die for die in dice if die.roll == dice[-1].roll],
    review=_day_by_day,
)


def _nameable(at: At) -> FigureIndex:
    """The player's cards, and those that the rulebook mentions, which the practice set lacks."""
    cards: FigureIndex = at.view.cards
    return cards if at.view.setup.practice else FigureIndex({**PARTLY_KNOWN, **cards.known})


@pages.sheet
def figures(at: At, key: Label, name: Annotated[str, Field(max_length=40)] = "") -> Context:
    """A new card's form sends its name apart from the start of its key."""
    pieces = drafts(at.view.cards, key + _nameable(at).spelling(name.strip()))
    return {"pieces": pieces, "may_forget": pieces[0].key in at.view.forgettable}


@pages.sheet
def new_card(at: At, task: bool = False) -> Context:
    known = _nameable(at).known.values()
    names = {piece.name for piece in known if isinstance(piece, Location | TaskCard)}
    prefix = keys.task("") if task else keys.location("")
    used = {*(site.name for site in at.view.state.sites), *at.view.state.tucked}
    return {
        "task": task,
        "prefix": prefix,
        "suggested": sorted(name for name in names - used if prefix + name not in at.view.cards.known),
    }


@pages.sheet
def location(at: At, name: Name) -> Context:
    return {"name": name, "built": next((site for site in at.view.sites if site.site.name == name), None)}


@pages.sheet
def doors(at: At, name: Name) -> Context:
    return {"name": name}


@pages.sheet
def hazards(at: At, hardcore: bool) -> Context:
    return {"hardcore": hardcore}


@pages.sheet
def cards(at: At) -> Context:
    known = at.view.cards
    return {
        "locations": sorted(card.name for card in known.every(Location)),
        "others": [*known.every(TaskCard), *known.every(Founder)],
    }


@pages.sheet
def adjust(at: At) -> Context:
    return {}
