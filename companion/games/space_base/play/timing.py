"""When an answer is late. The table then steps back through the log until it is not."""

from companion.games.commands import Command, Roll
from companion.games.messages import RefusalError
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.ids import Purpose, RequestId, turn_of
from companion.games.space_base.model.state import RollReceipt, SpaceBaseState
from companion.games.space_base.play import allocating, plutonium, receipts
from companion.games.space_base.play.context import RulesContext

_CLEAR_DICE = (Purpose.BONUS_ROLL, Purpose.OWN_ROLL)


def turn_meant(command: Command) -> int | None:
    """The turn that a command names, directly or through what it answers."""
    if isinstance(command, c.TurnCommand | c.Waive):
        return command.turn
    answered = _answered(command)
    return turn_of(answered) if answered else None


def is_late(game: RulesContext, command: Command) -> bool:
    turn = turn_meant(command)
    if not turn or not _may_be_late(game, command):
        return False
    if turn < game.turn.number or game.turn.closed or game.state.winners:
        return True
    return _was_built_on(game, command)


def asks(state: SpaceBaseState, command: Command) -> bool:
    """A replay that forces a held throw through can put a question and move on from it in one step."""
    if isinstance(command, c.AnswerStray):
        return any(stray.hit == (command.turn, command.die) for stray in state.strays)
    answered = _answered(command)
    return any(seat.task(answered) or seat.receipt(answered) for seat in state.seats) if answered else False


def _answered(command: Command) -> str | None:
    return next((text for field, text in command if field in c.ID_FIELDS and text), None)


def _may_be_late(game: RulesContext, command: Command) -> bool:
    """A turn's own dice and its end are never late, and nor is a second report of the same thing."""
    if command.seat is not None and command.seat not in game.seats:
        return False
    match command:
        case Roll():
            return _may_be_late_roll(command)
        case c.Buy():
            return not _is_repeat(game, command)
        case c.Use():
            return command.face is None and command.roll in (None, game.turn.roll_id)
        case c.Forecast():
            return bool(game.seat(command.seat).console.forecast)
    return not isinstance(command, c.EndTurn | c.Overrun | c.Waive)


def _may_be_late_roll(roll: Roll) -> bool:
    try:
        purpose = RequestId.parse(roll.request).purpose
        return bool(plutonium.read(roll)) if purpose is Purpose.PLUTONIUM else purpose in _CLEAR_DICE
    except RefusalError:
        return False


def _is_repeat(game: RulesContext, buy: c.Buy) -> bool:
    last, card = game.seat(buy.seat).last_turn, game.cards.get(buy.pick.card or "")
    if card and card.id in game.seat(buy.seat).console.held():
        return True
    is_turns_card = buy.task is None and (card or buy.pick).kind != "upgrade"
    return is_turns_card and last is not None and last.turn == buy.turn and last.bought


def _was_built_on(game: RulesContext, command: Command) -> bool:
    """Whether, within its turn, something has followed that the answer could change."""
    match command:
        case c.Take():
            earned = game.seat(command.seat).prizes(command.roll)
            return _is_sealed(game, command.seat, command.roll) or any(prize.chosen for prize in earned)
        case c.Collect() | c.Cure():
            return _is_sealed(game, command.seat, command.prize) or _has_later_prize(game, command)
        case c.Use() if command.roll:  # a reroll comes before anything that the others did with the roll
            return any(_is_sealed(game, index, command.roll) for index in game.seats if index != command.seat)
        case c.Answer():
            task = game.seat(command.seat).task(command.task)
            return task is not None and task.moment is not None
        case c.MoveHit():
            return game.turn.built_on or _is_sealed(game, command.owner, command.hit)
        case c.ClaimHit() | c.AnswerStray():
            return game.turn.built_on
        case Roll():
            return _was_roll_built_on(game, command)
    return False


def _was_roll_built_on(game: RulesContext, roll: Roll) -> bool:
    request = RequestId.parse(roll.request)
    if request.purpose is Purpose.PLUTONIUM:
        return game.turn.built_on or (not game.state.held and plutonium.fits_only_last_turn(game, roll))
    if request.seat is None or request.seat not in game.seats:
        return False
    if request.purpose is Purpose.OWN_ROLL:
        receipts_held = game.seat(request.seat).receipts
        has_hit = any(each.kind == "hit" and each.turn == request.turn for each in receipts_held)
        return game.turn.built_on or has_hit or _is_sealed(game, request.seat, game.turn.roll_id)
    task = game.seat(request.seat).task(roll.request)
    return task is not None and task.moment is not None


def _has_later_prize(game: RulesContext, command: c.Collect | c.Cure) -> bool:
    """A roll's prizes count in the order of their ids, however they are tapped."""
    seat = game.seat(command.seat)
    prize = seat.receipt(command.prize)
    if prize is None or prize.kind != "prize":
        return False
    return any(other.chosen and other.id > prize.id for other in seat.prizes(prize.roll))


def _is_sealed(game: RulesContext, index: int, receipt_id: str) -> bool:
    receipt = game.seat(index).receipt(receipt_id) if index in game.seats else None
    if isinstance(receipt, RollReceipt):
        return not allocating.is_open(game, index, receipt)
    return receipt is not None and not receipts.refundable(game, index, [receipt])
