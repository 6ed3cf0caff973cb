"""The order of a turn: each command's address."""

from enum import IntEnum, auto

from companion.games.commands import Address, Command, Roll
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.ids import Purpose, RequestId, in_turn, turn_of
from companion.games.space_base.play.context import RulesContext


class TurnStep(IntEnum):
    """Logs hold these numbers."""

    WITH_ITS_ROLL = 0
    """For the choices of a bonus roll, which may be made at any point: as soon as they can be."""
    OVERRUN = auto()
    PREPARE = auto()
    PLUTONIUM = auto()
    """It is thrown with the blue dice, and counts first since they may be taken with what it gives."""
    ROLL = auto()
    REROLL = auto()
    TAKE = auto()
    PRIZE = auto()
    TASK = auto()
    BONUS_ROLL = auto()
    SPEND = auto()
    CUBE = auto()
    CARD = auto()
    """It takes all the credits, so it comes after the cubes."""
    END = auto()
    LAST_CHOICES = auto()
    OVER = auto()


_STEP_OF_ROLL = {
    Purpose.PLUTONIUM: TurnStep.PLUTONIUM,
    Purpose.OWN_ROLL: TurnStep.PLUTONIUM,
    Purpose.ROLL: TurnStep.ROLL,
    Purpose.REROLL: TurnStep.ROLL,
    Purpose.BONUS_ROLL: TurnStep.BONUS_ROLL,
}
_STEP_OF_COMMAND: dict[type[Command], TurnStep] = {
    c.Overrun: TurnStep.OVERRUN,
    c.MoveHit: TurnStep.PREPARE,
    c.ClaimHit: TurnStep.PLUTONIUM,
    c.ConfirmOwner: TurnStep.PLUTONIUM,
    c.Take: TurnStep.TAKE,
    c.Collect: TurnStep.PRIZE,
    c.Cure: TurnStep.PRIZE,
    c.BuyCube: TurnStep.CUBE,
    c.EndTurn: TurnStep.END,
    c.Waive: TurnStep.LAST_CHOICES,
}
_LAST_PRIZE = 99


def address(game: RulesContext, command: Command) -> Address:
    """A command that is given no step here may come at any time, and follows what has been done so far."""
    now, named = game.turn, turn_named(command)
    turn = now.number if named is None else named
    if step := _STEP_OF_COMMAND.get(type(command)) or _step(game, command, turn):
        order = _prize_order(command.prize) if isinstance(command, c.Collect | c.Cure) else 0
        if TurnStep.REROLL <= step <= TurnStep.PRIZE and any(
            Purpose.BONUS_ROLL in text for text in _answered(command).values()
        ):
            return Address(turn, TurnStep.WITH_ITS_ROLL, step + order)
        return Address(turn, step, order)
    if named is None and (now.closed or game.state.winners):
        return Address(turn, TurnStep.OVER if game.state.winners else TurnStep.LAST_CHOICES, 0, TurnStep.OVER)
    unrolled = turn == now.number and now.unrolled
    return Address(turn, TurnStep.PREPARE if unrolled else TurnStep.SPEND, latest=TurnStep.CARD)


def turn_named(command: Command) -> int | None:
    """Directly, or through what it answers."""
    if isinstance(command, c.TurnCommand | c.Waive):
        return command.turn
    return next((turn_of(text) for text in _answered(command).values()), None)


def shifted(game: RulesContext, command: Command, turns: int) -> Command | None:
    """What answers a throw moves with it, and so does a change by hand."""
    asked = (
        task for seat in game.state.seats for task in seat.tasks if task.id in _answered(command).values()
    )
    if any(":card:" in task.source for task in asked):
        return None  # it follows from a purchase or an ability
    changes: dict[str, object] = {
        field: in_turn(text, (turn_of(text) or 0) + turns) for field, text in _answered(command).items()
    }
    if isinstance(command, c.TurnCommand | c.Waive):
        if not (changes or isinstance(command, c.ClaimHit | c.ConfirmOwner)):
            return None
        changes["turn"] = command.turn + turns
    return command.replace(**changes)


def _step(game: RulesContext, command: Command, turn: int) -> TurnStep | None:
    now = game.turn
    match command:
        case Roll():
            return _STEP_OF_ROLL[RequestId.parse(command.request).purpose]
        case c.Use() if command.roll:
            return TurnStep.REROLL
        case c.Use() if command.face:
            return TurnStep.ROLL
        case c.Answer():
            return TurnStep.PLUTONIUM if _precedes_the_roll(game, command) else TurnStep.TASK
        case c.Forecast() if turn and not (turn == now.number and now.unrolled):
            return TurnStep.CUBE
        case c.Buy() if command.task is None:
            is_upgrade = (game.cards.get(command.pick.card or "") or command.pick).kind == "upgrade"
            return None if is_upgrade else TurnStep.CARD
        case c.Finish() if now.dice and not (now.closed or game.state.winners):
            return TurnStep.END
        case c.AdjustDice() if command.die.green:
            return None  # it says how many lie on the console now
        case c.Prefer() | c.Define() | c.IdentifyCard() | c.AdjustDice() if now.dice:
            # The turn's roll is paid by it, unless a card has been bought with that roll.
            return None if now.bought or now.closed or game.state.winners else TurnStep.PREPARE
    return None


def _prize_order(prize: str) -> int:
    visit = prize.rpartition(":13-")[2]
    return int(visit) if visit.isdecimal() else _LAST_PRIZE


def _precedes_the_roll(game: RulesContext, command: c.Answer) -> bool:
    """Whether the task came from Plutonium or an ability, before the turn's dice."""
    seat = game.seat(command.seat)
    if task := seat.task(command.task):
        for receipt in seat.receipts:
            if receipt.kind == "roll" and receipt.turn == task.turn:
                return False
            if receipt.id == task.source:
                return receipt.kind != "prize"
        return task.turn == game.turn.number and game.turn.unrolled  # a card asked it of every seat
    return False


def _answered(command: Command) -> dict[str, str]:
    return {field: text for field in c.ID_FIELDS if (text := vars(command).get(field))}
