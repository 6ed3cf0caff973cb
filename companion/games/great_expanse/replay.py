"""Where a move belongs, and how it stands once its past has changed."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum, auto

from companion.games.commands import Address
from companion.games.great_expanse import commands, prices, turns
from companion.games.great_expanse.state import GreatExpanseSetup, GreatExpanseState
from companion.games.rules import Step

Apply = Callable[[GreatExpanseState, commands.ExpanseCommand], Step[GreatExpanseState]]


class TurnStep(IntEnum):
    """Logs hold these numbers."""

    PREPARE = auto()
    PLANET = auto()
    ACT = auto()
    END = auto()


def address(state: GreatExpanseState, command: commands.ExpanseCommand) -> Address:
    match command:
        case commands.PlacePlanet():
            return Address(command.turn, TurnStep.PLANET)
        case commands.PassTurn():
            return Address(command.turn, TurnStep.END)
        case commands.GiveTurn() | commands.NameWinners():
            return Address(state.turn, TurnStep.END)
        case commands.ActiveSeatCommand():
            turn = command.turn
        case commands.PickResource() if command.seat < len(state.players):
            turn = min(state.players[command.seat].picks_due, default=state.turn)
        case _ if state.winners is not None:
            return Address(state.turn, TurnStep.END)
        case _:
            turn = state.turn
    unplaced = turn == state.turn and not state.placed
    return Address(turn, TurnStep.PREPARE if unplaced else TurnStep.ACT, latest=TurnStep.ACT)


def reapply(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.ExpanseCommand, apply: Apply
) -> Step[GreatExpanseState]:
    player = state.players[command.seat]
    match command:
        case commands.PickResource():
            return apply(state, command.replace(number=player.picked))
        case commands.AdjustSupply() if command.counter in player.tally:
            return apply(state, command.replace(by=max(command.by, -player.tally[command.counter])))
        case commands.ActiveSeatCommand() if not isinstance(command, commands.PassTurn):
            return _force(setup, state, command, apply)
    return apply(state, command)


def _force(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.ActiveSeatCommand, apply: Apply
) -> Step[GreatExpanseState]:
    """It was done on the real table, even if the pass before it, the turn's planet or its price has gone."""
    if command.turn > state.turn:
        state = turns.start_turn(setup, state, command.seat).state.replace(turn=command.turn)
    if isinstance(command, commands.CreateLife):
        command = command.replace(remember=False)
    if (
        isinstance(command, commands.Payment)
        and not command.my_board
        and prices.shortfall(setup, state, command)
    ):
        state = state.with_player(command.seat, state.players[command.seat], unconfirmed=True)
        command = command.replace(my_board=True)
    if isinstance(command, commands.PlacePlanet | commands.Redraw):
        return apply(state, command)
    step = apply(state.replace(placed=True), command)
    return replace(step, state=step.state.replace(placed=state.placed))
