"""What a phone is asked about the saga: its new cards, a card entered twice, a player's request."""

from typing import Literal, NamedTuple

from flask import Response, abort

from companion.games.commands import SeatNumber
from companion.games.messages import Message, RefusalError, say
from companion.games.model import Model, Versioned
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card, CardId, Story
from companion.games.space_base.cards.catalogue import built_in_cards
from companion.games.space_base.cards.spreadsheet import differences
from companion.games.space_base.model.commands import Define
from companion.table.errors import ForbiddenError
from companion.table.history.snapshot import GameSnapshot
from web.access import for_players, visitor
from web.bodies import body, done
from web.games.space_base.library.entering import NewCards
from web.games.space_base.library.store import change_library, game_in_progress, load_library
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
    left_apart: tuple[str, ...] = ()
    """The cards that the host lets differ between that game and the library."""

    def of_game(self, game: int) -> "SagaPrompts":
        return self if self.game == game else SagaPrompts(request=self.request, game=game)


class Conflict(NamedTuple):
    in_game: Card
    in_library: Card


class _Ruling(Model):
    card: CardId
    keep: Literal["game", "library", "both"]
    reload: bool = False
    """For a page that is not live."""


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
    return None if _load().of_game(game.id).finished.get(seat) == game.state.story else new


def conflict() -> Conflict | None:
    """A card that was entered in the game on the table, and that the library has with other figures.

    The host is asked which is right, and so is a player who has just entered it from blank.
    """
    game, me = game_in_progress(), visitor()
    if game is None or not game.state.cards:
        return None
    just_entered = _just_entered(game)
    entered = [card for card in game.state.cards if me.is_host or card.id in just_entered]
    listed = {card.id: card for card in load_library().cards} if entered else {}
    for card in entered:
        other = listed.get(card.id) or built_in_cards().get(card.id)
        if other and _differ(card, other) and card.id not in _load().of_game(game.id).left_apart:
            return Conflict(card, other)
    return None


def _just_entered(game: GameSnapshot) -> set[str]:
    name = visitor().actor(game).name
    moves = (entry.move for entry in game.recent if entry.move and entry.actor == name)
    commands = (game.log.command(move) for move in moves if move.parent)  # the opening has none
    return {command.card.id for command in commands if isinstance(command, Define) and command.new}


def _differ(card: Card, stored: Card) -> bool:
    columns = {difference.column for difference in differences(card, stored)}
    return not stored.missing and bool(columns - {"name", "story", "doubt"})


@blueprint.post("/card/conflict")
@for_players
def settle_conflict() -> Response:
    ruling, game, asked, table = body(_Ruling), game_in_progress(), conflict(), services().table
    if game is None or asked is None or asked.in_game.id != ruling.card:
        raise RefusalError(say("That question is no longer open."))
    if ruling.keep != "library" and not visitor().is_host:
        raise ForbiddenError(say("Only the host can do that."))

    def leave_apart(prompts: SagaPrompts) -> SagaPrompts:
        prompts = prompts.of_game(game.id)
        return prompts.replace(left_apart=(*prompts.left_apart, ruling.card))

    if ruling.keep == "game":
        change_library(lambda library: library.with_cards([asked.in_game]))
    elif ruling.keep == "library":
        table.submit(Define(card=asked.in_library), visitor().actor(game), game=game.id)
    else:
        table.documents.change(_PROMPTS, SagaPrompts, leave_apart)
    table.notify()
    return done(go="" if ruling.reload else None)


@blueprint.post("/new-cards/finish")
@for_players
def finish_entering() -> Response:
    seat, table = body(_Finishing).seat, services().table
    game = table.snapshot.game
    if game is None or not isinstance(game.rules, SpaceBase):
        abort(404)
    visitor().actor(game).require(seat)

    def edit(prompts: SagaPrompts) -> SagaPrompts:
        prompts = prompts.of_game(game.id)
        return prompts.replace(finished={**prompts.finished, seat: game.state.story})

    table.documents.change(_PROMPTS, SagaPrompts, edit)
    table.notify()
    return done()


def _load() -> SagaPrompts:
    return services().table.documents.load(_PROMPTS, SagaPrompts)
