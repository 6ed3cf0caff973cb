"""Where a late answer belongs, and how a move stands once its past has changed."""

from collections.abc import Callable
from dataclasses import replace

from companion.games.great_expanse import commands, prices, turns
from companion.games.great_expanse.state import GreatExpanseSetup, GreatExpanseState
from companion.games.rules import Step

Apply = Callable[[GreatExpanseState, commands.ExpanseCommand], Step[GreatExpanseState]]


def is_late(state: GreatExpanseState, command: commands.ExpanseCommand) -> bool:
    over = state.winners is not None
    match command:
        case commands.PickResource() if command.seat < len(state.players):
            player = state.players[command.seat]
            is_next = bool(player.picks_due) and command.number == player.picked
            return is_next and (over or player.picks_due[0] < state.turn)
        case commands.PassTurn():
            return False
        case commands.ActiveSeatCommand():
            return 0 < command.turn < state.turn + over
    return False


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
        return replace(apply(state, command), turn=command.turn)
    step = apply(state.replace(placed=True), command)
    return replace(step, state=step.state.replace(placed=state.placed), turn=command.turn)
