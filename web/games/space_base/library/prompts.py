"""What a phone is asked about the saga: to enter its new cards, or to grant a player's request."""

from flask import Response, abort

from companion.games.commands import SeatNumber
from companion.games.messages import Message
from companion.games.model import Model, Versioned
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Story
from companion.table.history.snapshot import GameSnapshot
from web.access import for_players, visitor
from web.bodies import body, done
from web.games.space_base.library.entering import NewCards
from web.games.space_base.library.store import load_library
from web.games.space_base.site import blueprint
from web.services import services

_PROMPTS = "prompts:space-base"


class StoryRequest(Model):
    story: Story
    by: str | Message


class SagaPrompts(Versioned):
    request: StoryRequest | None = None
    game: int = 0
    finished: dict[int, Story] = {}
    """The story card at which each seat of that game last finished, or skipped, entering cards."""


class _Finishing(Model):
    seat: SeatNumber


def story_request() -> StoryRequest | None:
    """The request that waits for this visitor, if they are the host."""
    request = _load().request if visitor().is_host else None
    return request if request and request.story > load_library().campaign.story else None


def set_request(request: StoryRequest | None) -> None:
    table = services().table
    table.documents.change(_PROMPTS, SagaPrompts, lambda prompts: prompts.replace(request=request))
    table.notify()


def asks_for_cards(game: GameSnapshot, seat: int) -> NewCards | None:
    new = NewCards.of(game)
    if game.status.over or not new.unsettled:
        return None
    prompts = _load()
    return None if prompts.game == game.id and prompts.finished.get(seat) == game.state.story else new


@blueprint.post("/new-cards/finish")
@for_players
def finish_entering() -> Response:
    seat, table = body(_Finishing).seat, services().table
    game = table.snapshot.game
    if game is None or not isinstance(game.rules, SpaceBase):
        abort(404)
    visitor().actor(game).require(seat)

    def edit(prompts: SagaPrompts) -> SagaPrompts:
        earlier = prompts.finished if prompts.game == game.id else {}
        return prompts.replace(game=game.id, finished={**earlier, seat: game.state.story})

    table.documents.change(_PROMPTS, SagaPrompts, edit)
    table.notify()
    return done()


def _load() -> SagaPrompts:
    return services().table.documents.load(_PROMPTS, SagaPrompts)
