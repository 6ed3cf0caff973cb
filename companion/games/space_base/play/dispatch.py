"""The one way into the rules: from a command to the function that carries it out."""

from collections.abc import Callable
from typing import Any

from companion.games.commands import Command, Role, Roll
from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.hands import DealCard
from companion.games.space_base.model.state import Mismatch
from companion.games.space_base.play import (
    abilities,
    adjusting,
    allocating,
    buying,
    closing,
    curing,
    defining,
    forecasts,
    mining,
    opening,
    order,
    overruns,
    players,
    plutonium,
    prizes,
    rolls,
    shipyard,
    tasks,
    turns,
)
from companion.games.space_base.play.context import RulesContext

_HANDLERS: dict[type[Command], Callable[[RulesContext, Any], None]] = {
    Roll: rolls.roll,
    c.DraftShips: opening.draft,
    c.Begin: opening.begin,
    c.Take: allocating.take,
    c.Prefer: allocating.prefer,
    c.Collect: prizes.collect,
    c.Cure: curing.cure,
    c.Overrun: overruns.choose,
    c.Buy: buying.buy,
    c.BuyDie: mining.buy_die,
    c.BuyCube: forecasts.buy_cube,
    c.Forecast: forecasts.forecast,
    c.Use: abilities.use,
    c.Answer: tasks.answer,
    c.ClaimHit: plutonium.claim,
    c.ConfirmOwner: plutonium.answer,
    c.MoveHit: plutonium.move,
    c.EndTurn: turns.end_turn,
    c.Waive: closing.waive,
    c.PlayOn: closing.play_on,
    c.LetStand: adjusting.let_stand,
    c.Define: defining.define,
    DealCard: defining.deal,
    c.IdentifyCard: defining.identify,
    c.Adjust: adjusting.counter,
    c.AdjustCard: adjusting.card,
    c.AdjustCubes: adjusting.cubes,
    c.AdjustOverrun: adjusting.overrun,
    c.AdjustDice: adjusting.dice,
    c.AdjustForecast: adjusting.forecast,
    c.AdjustTable: adjusting.table,
    c.Stock: shipyard.stock,
    c.Unstock: shipyard.unstock,
    c.HandOver: players.hand_over,
    c.Finish: closing.finish,
}
AFTER_THE_END = (c.Define, c.IdentifyCard, c.Prefer, c.Adjust, c.Finish, c.PlayOn, c.LetStand)


def carry_out(game: RulesContext, command: Command) -> None:
    if game.state.winners and not isinstance(command, AFTER_THE_END):
        raise RefusalError(say("The game is over."))
    before = None if command.seat is None else game.seat(command.seat).console
    _reach(game, command)
    on_the_way, game.notes = game.notes, []  # they must not take the headline
    _HANDLERS[type(command)](game, command)
    game.notes += on_the_way
    if before and command.seat is not None:
        shipyard.follow(game, command.seat, before)
    opening.begin_if_ready(game)
    rolls.release(game)
    closing.judge(game)
    _ask_about_protests(game, command)


def refusal_of(game: RulesContext, command: Command) -> Message | None:
    """Why the command would be refused, found by trying it."""
    try:
        carry_out(game.fork(), command)
    except RefusalError as error:
        return error.message
    return None


def _reach(game: RulesContext, command: Command) -> None:
    """A throw ends a turn that nobody has ended, and so does anything else that really happened after it."""
    turn, named = game.turn, order.turn_named(command) or 0
    ahead = named - turn.number - isinstance(command, c.Overrun)
    if ahead < 1:
        return
    thrown = ahead == 1 and isinstance(command, Roll | c.ClaimHit | c.MoveHit) and (turn.dice or turn.closed)
    happened = game.replaying and command.role is Role.FACT and ahead <= game.players
    if not (turn.number and (thrown or happened)):
        raise RefusalError(say("That was meant for turn %(turn)s, which is not being played.", turn=named))
    for _ in range(ahead):
        turns.end_unasked(game)


def _ask_about_protests(game: RulesContext, command: Command) -> None:
    key = command.key or ""
    for index, reason in dict(reversed(game.protests)).items():
        text = say("This no longer adds up: %(what)s %(why)s", what=game.notes[0], why=reason)
        others = (mismatch for mismatch in game.seat(index).mismatches if mismatch.key != key)
        game.update_seat(index, mismatches=(*others, Mismatch(key=key, text=text)))
        game.note(say("It stands, and %(name)s is asked. %(why)s", name=game.name(index), why=reason))
