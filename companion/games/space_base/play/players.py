"""People who come and go, and the computer in their place."""

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.model.commands import HandOver
from companion.games.space_base.model.players import Player
from companion.games.space_base.model.setup import PLAYERS
from companion.games.space_base.model.state import Shipyard
from companion.games.space_base.play import ending, turns
from companion.games.space_base.play.context import RulesContext


def hand_over(game: RulesContext, command: HandOver) -> None:
    index, seat = command.seat, game.seat(command.seat)
    handed = seat.replace(player=command.to)
    if handed.is_computer and game.setup.dice_only:
        raise RefusalError(say("The computer and the shipyard need the cards to be recorded."))
    throws = command.throws and handed.is_computer
    if (seat.player, seat.throws) == (command.to, throws):
        raise RefusalError(say("Nothing was changed."))
    game.update_seat(index, player=command.to, throws=throws)
    game.note(_announcement(game.name(index), command.to))
    if handed.is_computer and game.state.shipyard is None:
        game.update(shipyard=Shipyard())
    if command.to == "nobody":
        _leave(game, index)


def _leave(game: RulesContext, index: int) -> None:
    if len(game.playing) < PLAYERS[0]:
        raise RefusalError(say("A game needs two players. Hand the seat to the computer, or end the game."))
    game.update_seat(index, ready=True, receipts=(), tasks=(), overruns_due=(), overrun_plan=None)
    if not game.is_active(index) or game.turn.closed:
        return
    if game.turn.unrolled and not ending.verdict(game):  # the turn passes on whole, with its overrun
        ending.extend(game)
        game.update_turn(active=game.next_seat, set_dice=())
    else:
        turns.end(game)


def _announcement(name: str, player: Player) -> Message:
    match player:
        case "person":
            return say("%(name)s is back in the game.", name=name)
        case "nobody":
            return say("%(name)s leaves the game.", name=name)
    return say("The computer plays for %(name)s.", name=name)
