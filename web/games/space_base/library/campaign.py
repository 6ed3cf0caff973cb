"""Moving the saga on, which only the host may do, and what each story card then needs."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import Response, request, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card, Cards, Story
from companion.games.space_base.cards.discovery import slots_unlocked
from companion.games.space_base.model.commands import AdjustTable
from companion.games.space_base.model.saga import Campaign, Mode, Rule
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.history.snapshot import GameSnapshot
from web.access import for_players, visitor
from web.bodies import body, done
from web.games.pages import At, Context
from web.games.space_base.library.prompts import StoryRequest, set_request
from web.games.space_base.library.store import change_library, context_of, library_page, load_library
from web.games.space_base.site import blueprint, pages
from web.services import services


class _StoryChange(Model):
    story: Story
    in_game: bool = False
    """Whether the saga game on the table, if it is still being played, moves on too."""


class _SwitchChange(Model):
    switches: Mapping[Rule, bool]


@dataclass(frozen=True)
class Unlocks:
    """What the story cards since an earlier one have brought."""

    rules: tuple[Rule, ...]
    cards: tuple[Card, ...]
    mode: Mode | None

    @classmethod
    def between(cls, since: int, campaign: Campaign, cards: Cards) -> "Unlocks":
        earlier = campaign.replace(story=since)
        return cls(
            rules=tuple(r for r in campaign.unlocked if r not in earlier.unlocked and campaign.is_on(r)),
            cards=tuple(cards[slot] for slot in slots_unlocked(since, campaign.story) if slot in cards),
            mode=None if campaign.mode in earlier.modes else campaign.mode,
        )


@blueprint.get("/campaign")
@for_players
def campaign() -> str:
    return library_page("campaign")


@blueprint.post("/campaign")
def change_campaign() -> Response:
    change, table = body(_StoryChange), services().table
    game, before = table.snapshot.game, load_library().campaign.story
    if change.in_game and game and _follows_campaign(game):
        table.submit(AdjustTable(story=change.story), visitor().actor(game), game=game.id)
        set_request(None)
        return done()
    change_library(lambda library: library.replace(campaign=library.campaign.at(change.story)))
    set_request(None)
    if change.story > before:
        return done(go=url_for(".unlocks", since=before))
    return done(go="", notice=say("Saved."))


@blueprint.post("/campaign/switches")
def change_switches() -> Response:
    switches = body(_SwitchChange).switches

    def edit(library: SpaceBaseLibrary) -> SpaceBaseLibrary:
        old = library.campaign
        return library.replace(campaign=old.replace(switches={**old.switches, **switches}))

    change_library(edit)
    return done(notice=say("Saved."))


@blueprint.post("/campaign/request")
@for_players
def request_story() -> Response:
    actor = visitor().actor(services().table.snapshot.game)
    set_request(StoryRequest(story=body(_StoryChange).story, by=actor.name))
    return done(notice=say("The host has been asked."))


@blueprint.post("/campaign/decline")
def decline_request() -> Response:
    set_request(None)
    return done()


@blueprint.get("/unlocks")
@for_players
def unlocks() -> str:
    library = load_library()
    since = request.args.get("since", library.campaign.story - 1, type=int)
    return library_page(
        "unlocks", since=since, unlocks=Unlocks.between(since, library.campaign, library.all_cards)
    )


@pages.sheet
def story(at: At) -> Context:
    own = context_of(at.game).campaign
    return {"campaign": own if _follows_campaign(at.game) else load_library().campaign}


@pages.sheet
def unlocked(at: At) -> Context:
    game = context_of(at.game)
    since = game.card_index.config.campaign.story
    return {
        "campaign": game.campaign,
        "library": load_library(),
        "unlocks": Unlocks.between(since, game.campaign, game.in_play),
    }


def _follows_campaign(game: GameSnapshot) -> bool:
    if not isinstance(game.rules, SpaceBase) or game.practice or game.status.over:
        return False
    setup = game.rules.config.setup
    return setup.story is None and setup.mode is not Mode.BASE
