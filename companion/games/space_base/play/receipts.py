"""Making a payment, taking it back, and sealing it once something is built on it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import TypeVar

from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.console import Console
from companion.games.space_base.play.game import Game
from companion.games.space_base.state import (
    AnyReceipt,
    CardReceipt,
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
    Seat,
    Task,
)

T = TypeVar("T")


def pay(game: Game, index: int, receipt: AnyReceipt) -> None:
    _move_pieces(game, index, receipt, 1)
    game.update_seat(index, receipts=(*game.seat(index).receipts, receipt))
    card = receipt.card if isinstance(receipt, CardReceipt) else None
    for effect in receipt.errands:
        for _ in range(effect.amount):
            owe(game, index, effect.but(amount=1), receipt.id, card=card or _card_with(game, receipt, effect))


def refund(game: Game, index: int, receipt: AnyReceipt) -> None:
    _move_pieces(game, index, receipt, -1)
    seat = game.seat(index)
    game.update_seat(
        index,
        receipts=tuple(entry for entry in seat.receipts if entry.id != receipt.id),
        tasks=tuple(task for task in seat.tasks if task.source != receipt.id),
    )


def refundable(game: Game, index: int, receipts: Sequence[AnyReceipt]) -> bool:
    """Whether these payments can all be taken back, last first, leaving nothing impossible."""
    if any(receipt.sealed for receipt in receipts):
        return False
    trial = game.fork()
    for receipt in reversed(receipts):
        green = receipt.die.green if isinstance(receipt, HitReceipt) else None
        if green and green not in trial.seat(index).console.green:
            return False
        _move_pieces(trial, index, receipt, -1)
    seat = trial.seat(index)
    touched = {card for receipt in receipts for card in receipt.cubes}
    return min(seat.goods) >= 0 and all(
        0 <= seat.console.cubes.get(card, 0) <= seat.console.capacity(card, game.cards, game.players)
        for card in touched
    )


def seal(game: Game, index: int, which: Callable[[AnyReceipt], bool] = lambda receipt: True) -> None:
    """Let payments stand. A chance at sector 13 that has paid nothing yet stays open."""
    receipts = tuple(
        receipt.but(sealed=True) if which(receipt) and not is_uncollected(receipt) else receipt
        for receipt in game.seat(index).receipts
    )
    game.update_seat(index, receipts=receipts)


def is_uncollected(receipt: AnyReceipt) -> bool:
    return isinstance(receipt, PrizeReceipt) and receipt.prize is None


def owe(
    game: Game, index: int, effect: Effect, source: str, card: str | None, *, rethrow: bool = False
) -> None:
    seat = game.seat(index)
    used = {*seat.spent, *(task.id for task in seat.tasks)}
    task_id = fresh_id(f"{game.turn.number}:{effect.icon}:{index}", used)
    task = Task(id=task_id, effect=effect, source=source, card=card, rethrow=rethrow)
    game.update_seat(index, tasks=(*seat.tasks, task))


def finish_task(game: Game, index: int, task: Task) -> None:
    seat = game.seat(index)
    tasks = tuple(other for other in seat.tasks if other.id != task.id)
    game.update_seat(index, tasks=tasks, spent=(*seat.spent, task.id))
    seal(game, index, lambda receipt: receipt.id == task.source)


def fresh_id(prefix: str, used: Iterable[str]) -> str:
    taken = set(used)
    return next(name for number in count(1) if (name := f"{prefix}:{number}") not in taken)


def without(items: Iterable[T], removed: Iterable[T]) -> tuple[T, ...]:
    """The items less one copy of each that is removed."""
    return tuple((Counter(items) - Counter(removed)).elements())


def _card_with(game: Game, receipt: AnyReceipt, effect: Effect) -> str | None:
    paid = (game.cards[card] for line in receipt.lines for card in line.cards)
    return next((card.id for card in paid if effect in card.station.rewards + card.deployed.rewards), None)


def _move_pieces(game: Game, index: int, receipt: AnyReceipt, sign: int) -> None:
    seat = game.seat(index)
    console = _move_green(seat.console.with_cubes(receipt.cubes, sign), receipt, sign)
    if any(receipt.goods) or console is not seat.console:
        goods, earned = seat.goods.plus(receipt.goods, sign), seat.earned.plus(receipt.goods, sign)
        game.update_seat(index, goods=goods, earned=earned, console=console)
    if isinstance(receipt, PrizeReceipt) and receipt.returned and receipt.slot:
        _move_forecast_cube(game, index, game.seat(index), receipt.returned, receipt.slot)


def _move_green(console: Console, receipt: AnyReceipt, sign: int) -> Console:
    spent = receipt.way.green if isinstance(receipt, RollReceipt) else ()
    gained = (receipt.die.green,) if isinstance(receipt, HitReceipt) and receipt.die.green else ()
    if not (spent or gained):
        return console
    added, removed = (gained, spent) if sign > 0 else (spent, gained)
    return console.but(green=tuple(sorted(without(console.green + added, removed))))


def _move_forecast_cube(game: Game, index: int, seat: Seat, number: int, slot: int) -> None:
    """From the number to the slot, or back."""
    forecast = tuple(sorted(set(seat.console.forecast) ^ {number}))
    slots = tuple(sorted(set(seat.cube_slots) ^ {slot}))
    game.update_seat(index, console=seat.console.but(forecast=forecast), cube_slots=slots)
