"""What the shell needs to know about these pages, and what their templates may call."""

from types import SimpleNamespace

from flask import Blueprint

from companion.games.messages import say
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import LAST_STORY_CARD, SECTORS
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.saga import MODE_GATES, RULE_GATES
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.model.track import STORY_CARD_OF_BAND
from companion.games.space_base.views.review import review as review_of
from companion.table.history.snapshot import GameSnapshot
from web.games.pages import Context, GamePages
from web.games.space_base import glyphs, parts
from web.games.space_base.chart import line_chart
from web.services import Link

blueprint = Blueprint("space_base", __name__, template_folder="templates", static_folder="static")
_FOR_TEMPLATES = SimpleNamespace(
    BANDS=STORY_CARD_OF_BAND,
    COUNTERS=glyphs.COUNTERS,
    GOAL=GOAL,
    LAST_STORY_CARD=LAST_STORY_CARD,
    MODE_GATES=MODE_GATES,
    RULE_GATES=RULE_GATES,
    SECTORS=SECTORS,
    amounts=glyphs.amounts,
    breadth=parts.breadth,
    closed_sectors=parts.closed_sectors,
    counters_in=parts.counters_in,
    die=glyphs.die,
    effects=glyphs.effects,
    goods=glyphs.goods,
    icon=glyphs.symbol,
    labelled=glyphs.labelled,
    level=glyphs.level,
    owned=glyphs.owned,
    payout=glyphs.payout,
    pile=glyphs.pile,
    purse=glyphs.purse,
    sector=glyphs.sector,
    side=glyphs.side,
    spoken=lambda total: words.goods(Goods(**total)),
    squares=glyphs.squares,
    token=glyphs.token,
    words=words,
)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(sb=_FOR_TEMPLATES))


def _review(game: GameSnapshot) -> Context:
    assert isinstance(game.rules, SpaceBase)
    review = review_of(map(game.rules.context, game.milestones()))
    return {"review": review, "chart": line_chart([seat.vp for seat in review.seats])}


pages = GamePages(
    rules=SpaceBase,
    title=say("Space Base"),
    blurb=say("With The Mysteries of Terra Proxima, for 2 to 7 players"),
    blueprint=blueprint,
    counters=glyphs.COUNTERS,
    counter_icon=glyphs.symbol,
    dice_that_matter=parts.dice_that_matter,
    has_question=parts.has_question,
    styles={"phone": ("seat.css",), "screen": ("seat.css", "screen.css")},
    die_look=glyphs.die_look,
    review=_review,
    links=(
        Link("space_base.campaign", say("Campaign"), "lock"),
        Link("space_base.advice_settings", say("Advice"), "space_base:star"),
        Link("space_base.cards", say("Cards"), "space_base:card"),
    ),
    scripts=("editors.js",),
)
