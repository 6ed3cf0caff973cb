"""Making a payment, taking it back, and sealing it once something is built on it."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.console import Console
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import fresh_id, without
from companion.games.space_base.state import AnyReceipt, Seat, Task


def pay(game: RulesContext, index: int, receipt: AnyReceipt) -> None:
    seat = game.seat(index)
    game.update_seat(index, receipts=(*seat.receipts, receipt), **_moved(seat, receipt, 1))
    card = receipt.card if receipt.kind == "card" else None
    for effect in receipt.errands:
        for _ in range(effect.amount):
            owe(
                game,
                index,
                effect.replace(amount=1),
                receipt.id,
                card=card or _card_with(game, receipt, effect),
            )


def refund(game: RulesContext, index: int, receipt: AnyReceipt) -> None:
    seat = game.seat(index)
    game.update_seat(
        index,
        receipts=tuple(entry for entry in seat.receipts if entry.id != receipt.id),
        tasks=tuple(task for task in seat.tasks if task.source != receipt.id),
        **_moved(seat, receipt, -1),
    )


def refundable(game: RulesContext, index: int, receipts: Sequence[AnyReceipt]) -> bool:
    """Whether these payments can all be taken back, last first, leaving nothing impossible."""
    if any(receipt.sealed for receipt in receipts):
        return False
    seat = game.seat(index)
    for receipt in reversed(receipts):
        green = receipt.die.green if receipt.kind == "hit" else None
        if green and green not in seat.console.green:
            return False
        seat = seat.replace(**_moved(seat, receipt, -1))
    touched = {card for receipt in receipts for card in receipt.cubes}
    return min(seat.goods) >= 0 and all(
        0 <= seat.console.cubes.get(card, 0) <= seat.console.capacity(card, game.cards, game.players)
        for card in touched
    )


def seal(game: RulesContext, index: int, which: Callable[[AnyReceipt], bool] = lambda receipt: True) -> None:
    """Let payments stand. A chance at sector 13 that has paid nothing yet stays open."""

    def is_due(receipt: AnyReceipt) -> bool:
        return not receipt.sealed and which(receipt) and (receipt.kind != "prize" or bool(receipt.prize))

    receipts = game.seat(index).receipts
    if any(map(is_due, receipts)):
        game.update_seat(
            index,
            receipts=tuple(entry.replace(sealed=True) if is_due(entry) else entry for entry in receipts),
        )


def owe(
    game: RulesContext, index: int, effect: Effect, source: str, card: str | None, *, rethrow: bool = False
) -> None:
    seat = game.seat(index)
    used = {*seat.spent, *(task.id for task in seat.tasks)}
    task_id = fresh_id(f"{game.turn.number}:{effect.icon}:{index}", used)
    task = Task(id=task_id, effect=effect, source=source, card=card, rethrow=rethrow)
    game.update_seat(index, tasks=(*seat.tasks, task))


def finish_task(game: RulesContext, index: int, task: Task) -> None:
    seat = game.seat(index)
    tasks = tuple(other for other in seat.tasks if other.id != task.id)
    game.update_seat(index, tasks=tasks, spent=(*seat.spent, task.id))
    seal(game, index, lambda receipt: receipt.id == task.source)


def receipt_id(seat: Seat, prefix: str) -> str:
    """A task can outlive its receipt, whose id then stays taken."""
    return fresh_id(prefix, [*(entry.id for entry in seat.receipts), *(task.source for task in seat.tasks)])


def _card_with(game: RulesContext, receipt: AnyReceipt, effect: Effect) -> str | None:
    paid = (game.cards[card] for line in receipt.lines for card in line.cards)
    return next((card.id for card in paid if effect in card.station.rewards + card.deployed.rewards), None)


def _moved(seat: Seat, receipt: AnyReceipt, sign: int) -> dict[str, Any]:
    """The seat's pieces once a payment is made or, for a sign of -1, taken back."""
    console = _move_green(seat.console.with_cubes(receipt.cubes, sign), receipt, sign)
    slots = seat.cube_slots
    if receipt.kind == "prize" and receipt.returned and receipt.slot:
        console = console.replace(forecast=_toggled(console.forecast, receipt.returned))
        slots = _toggled(slots, receipt.slot)
    return {
        "goods": seat.goods.plus(receipt.goods, sign),
        "earned": seat.earned.plus(receipt.goods, sign),
        "console": console,
        "cube_slots": slots,
    }


def _move_green(console: Console, receipt: AnyReceipt, sign: int) -> Console:
    spent = receipt.way.green if receipt.kind == "roll" else ()
    gained = (receipt.die.green,) if receipt.kind == "hit" and receipt.die.green else ()
    if not (spent or gained):
        return console
    added, removed = (gained, spent) if sign > 0 else (spent, gained)
    return console.replace(green=tuple(sorted(without(console.green + added, removed))))


def _toggled(places: tuple[int, ...], place: int) -> tuple[int, ...]:
    return tuple(sorted(set(places) ^ {place}))
