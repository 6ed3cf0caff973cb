"""From one turn to the next."""

from collections.abc import Iterable

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.effects import SHOPPING, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.commands import EndTurn
from companion.games.space_base.model.state import AnyReceipt, LastTurn, PrizeReceipt, Task, Turn
from companion.games.space_base.play import ending, overruns
from companion.games.space_base.play.context import RulesContext

_LAPSING = (*SHOPPING, Icon.DEPLOY_ANY)
FREE_SHIPS = (Icon.CLAIM, Icon.SEARCH)


def bonus_queue(game: RulesContext) -> list[tuple[int, Task]]:
    """Who is owed the clear dice: anyone in mid-reroll, then in seat order."""
    owed = [
        (index, task)
        for index, seat in enumerate(game.state.seats)
        for task in seat.tasks
        if task.effect.icon is Icon.BONUS_ROLL
    ]
    return sorted(owed, key=lambda entry: not entry[1].rethrow)


def begin(game: RulesContext, active: int) -> None:
    number = game.turn.number + 1
    game.update(
        turn=Turn(
            number=number,
            active=active,
            scores=tuple(seat.goods.vp for seat in game.state.seats),
        ),
        counted=game.turn.seen,
        unclaimed=tuple(symbol for symbol in game.state.unclaimed if symbol.hit.turn >= number - 1),
    )
    for index, seat in enumerate(game.state.seats):
        if seat.hits or seat.spent or seat.own_dice:
            hits = tuple(hit for hit in seat.hits if hit.turn >= number - 1)
            game.update_seat(index, hits=hits, spent=(), own_dice=None)
    game.note(say("%(name)s is next.", name=game.name(active)))
    overruns.advance(game)


def next_turn(game: RulesContext) -> None:
    ending.extend(game)
    begin(game, game.next_seat)


def end(game: RulesContext, *, provisional: bool = False) -> None:
    turn = game.turn
    goods = game.seat(turn.active).goods
    last = LastTurn(turn=turn.number, bought=turn.bought, provisional=provisional)
    game.update_seat(turn.active, last_turn=last)
    if goods.income > goods.credits:
        game.change_goods(turn.active, Goods(credits=goods.income - goods.credits), say("Income"))
        if not game.setup.dice_only:
            name = game.name(turn.active)
            game.note(
                say("Income raises %(name)s's credits to %(credits)s.", name=name, credits=goods.income)
            )
    ending.mark_last_round(game)
    if ending.verdict(game):
        game.update_turn(closed=True)
    else:
        next_turn(game)


def end_unasked(game: RulesContext) -> None:
    """Play has moved on without a tap, so the turn is closed as a provisional Pass."""
    if ending.verdict(game):
        raise RefusalError(say("The game is over."))
    if game.turn.closed:
        next_turn(game)
    else:
        game.note(say("%(name)s is taken to have ended the turn.", name=game.name(game.turn.active)))
        end(game, provisional=True)


def end_turn(game: RulesContext, command: EndTurn) -> None:
    game.require_own_turn(command.seat, command.turn)
    if not game.replaying:  # a turn that was played stays a turn when its roll is withdrawn
        game.require_spending(command.seat, command.turn)
    name = game.name(command.seat)
    game.note(
        say("%(name)s ends the turn.", name=name) if game.turn.bought else say("%(name)s passes.", name=name)
    )
    finish(game)


def finish(game: RulesContext) -> None:
    """End the turn at its player's word. What a new card itself earned stays on offer until the next roll."""
    seat = game.seat(game.turn.active)
    bought = {
        entry.id for entry in seat.receipts if entry.kind == "card" and game.cards[entry.card].station.once
    }
    _lapse(game, game.turn.active, [task for task in seat.tasks if task.source not in bought])
    end(game)


def _lapse(game: RulesContext, index: int, tasks: Iterable[Task]) -> None:
    """Drop those that are claims or extra buys."""
    seat = game.seat(index)
    if gone := [task for task in tasks if task.effect.icon in _LAPSING]:
        free = tuple(task for task in gone if task.effect.icon in FREE_SHIPS)
        kept = tuple(task for task in seat.tasks if task not in gone)
        game.update_seat(index, tasks=kept, lapsed=free or seat.lapsed)


def clear_last_turn(game: RulesContext) -> None:
    """As the dice land. Of the turn before, only what may still want an answer stays on the phones."""
    number = game.turn.number

    def is_kept(receipt: AnyReceipt) -> bool:
        wanting = (
            receipt.kind == "hit"
            or (receipt.kind == "prize" and (receipt.undecided or _may_yet_cure(receipt)))
            or (receipt.kind == "roll" and receipt.bonus and not receipt.chosen)
        )
        return receipt.turn >= number - wanting

    for index, seat in enumerate(game.state.seats):
        game.update_seat(index, receipts=tuple(filter(is_kept, seat.receipts)))
        if seat.tasks:
            _lapse(game, index, [task for task in seat.tasks if task.turn < number])
            tasks = game.seat(index).tasks
            kept = (task for task in tasks if task.turn >= number - 1 or task.effect.icon is Icon.BONUS_ROLL)
            game.update_seat(index, tasks=tuple(kept))


def _may_yet_cure(prize: PrizeReceipt) -> bool:
    return prize.forecast and not prize.chosen and bool(prize.before.console.overrun)


def previous_active(game: RulesContext) -> int | None:
    turn = game.turn.number - 1
    seats = enumerate(game.state.seats)
    return next((index for index, seat in seats if seat.last_turn and seat.last_turn.turn == turn), None)
