"""Making a payment, taking it back, and sealing it once something is built on it."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from companion.games.messages import Message, say
from companion.games.space_base.cards.effects import SHOPPING, Effect, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import collect_key, take_key
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.ids import TaskId
from companion.games.space_base.model.state import AnyReceipt, Moment, Seat, Task
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import fresh_id, without


def pay(game: RulesContext, index: int, receipt: AnyReceipt) -> None:
    seat = game.seat(index)
    game.update_seat(index, receipts=(*seat.receipts, receipt), **_moved(seat, receipt, 1))
    if any(receipt.goods) or receipt.kind != "roll" or receipt.chosen or receipt.cubes or receipt.errands:
        _post(game, index, receipt, receipt.goods)
    card = receipt.card if receipt.kind == "card" else None
    for effect in receipt.errands:
        for _ in range(effect.amount):
            owe(game, index, effect.replace(amount=1), receipt.id, card or _card_with(game, receipt, effect))


def refund(game: RulesContext, index: int, receipt: AnyReceipt) -> None:
    seat = game.seat(index)
    game.update_seat(
        index,
        receipts=tuple(entry for entry in seat.receipts if entry.id != receipt.id),
        tasks=tuple(task for task in seat.tasks if task.source != receipt.id),
        **_moved(seat, receipt, -1),
    )
    if any(receipt.goods):
        _post(game, index, receipt, Goods().minus(receipt.goods))


def refundable(game: RulesContext, index: int, receipts: Sequence[AnyReceipt]) -> bool:
    return before(game, index, receipts) is not None


def before(game: RulesContext, index: int, receipts: Sequence[AnyReceipt]) -> Seat | None:
    """The seat's pieces with these payments taken back, last first, unless that would be impossible."""
    if any(receipt.sealed for receipt in receipts):
        return None
    seat = game.seat(index)
    for receipt in reversed(receipts):
        green = receipt.die.green if receipt.kind == "hit" else None
        if green and green not in seat.console.green:
            return None
        seat = seat.replace(**_moved(seat, receipt, -1))
    touched = {card for receipt in receipts for card in receipt.cubes}
    possible = min(seat.goods) >= 0 and all(
        0 <= seat.console.cubes.get(card, 0) <= seat.console.capacity(card, game.cards, game.players)
        for card in touched
    )
    return seat if possible else None


def seal(game: RulesContext, index: int, which: Callable[[AnyReceipt], bool] = lambda receipt: True) -> None:
    """Let payments stand. A prize that has paid nothing yet stays open."""
    _seal(game, index, lambda receipt: which(receipt) and (receipt.kind != "prize" or bool(receipt.reward)))


def move_on(game: RulesContext, index: int, passed: Callable[[Task], bool] = lambda task: True) -> None:
    """Whatever the seat has yet to choose, and these of its tasks, now belong earlier in the log."""
    _seal(game, index, lambda receipt: True)
    seat = game.seat(index)
    if seat.tasks:
        moment = Moment(console=seat.console)
        tasks = (
            task.replace(moment=moment) if passed(task) and not task.moment else task for task in seat.tasks
        )
        game.update_seat(index, tasks=tuple(tasks))
    game.mark_built_on()


def move_on_to(game: RulesContext, index: int, task: Task) -> None:
    """Tasks count in one order however they are tapped: cards and sectors, then bonus rolls, then ships."""

    def rank(each: Task) -> int:
        return 2 if each.effect.icon in SHOPPING else int(each.effect.icon is Icon.BONUS_ROLL)

    order = [each.id for each in sorted(game.seat(index).tasks, key=rank)]
    earlier = order[: order.index(task.id)]
    move_on(game, index, lambda each: each.id in earlier)


def owe(
    game: RulesContext, index: int, effect: Effect, source: str, card: str | None, *, rethrow: bool = False
) -> None:
    seat = game.seat(index)
    used = {*seat.spent, *(task.id for task in (*seat.tasks, *seat.lapsed))}
    ids = (str(TaskId(game.turn.number, effect.icon, index, number)) for number in count(1))
    task_id = next(task_id for task_id in ids if task_id not in used)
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


def _seal(game: RulesContext, index: int, is_due: Callable[[AnyReceipt], bool]) -> None:
    receipts = game.seat(index).receipts
    due = {entry.id for entry in receipts if not entry.sealed and is_due(entry)}
    if due:
        sealed = (
            entry.replace(sealed=True, moment=_moment(game, index, entry)) if entry.id in due else entry
            for entry in receipts
        )
        game.update_seat(index, receipts=tuple(sealed))


def _moment(game: RulesContext, index: int, receipt: AnyReceipt) -> Moment | None:
    if receipt.kind not in ("roll", "prize") or receipt.turn != game.turn.number:
        return None
    seat = before(game, index, [receipt, *game.seat(index).prizes(receipt.id)])
    if seat is None:
        return None
    return Moment(console=seat.console, active=game.is_active(index), own_dice=seat.own_dice)


def _post(game: RulesContext, index: int, receipt: AnyReceipt, goods: Goods) -> None:
    key = {"roll": take_key, "prize": collect_key}.get(receipt.kind)
    line = key(index, receipt.id) if key else receipt.id
    game.post(index, goods, _cause(game, receipt), turn=receipt.turn, reward=True, key=line)


def _cause(game: RulesContext, receipt: AnyReceipt) -> Message:
    match receipt.kind:
        case "roll":
            return words.roll(receipt.allocation, bonus=receipt.bonus)
        case "prize":
            return words.prize(forecast=receipt.forecast)
        case "hit":
            return say("Plutonium, %(die)s", die=words.die(receipt.die))
    return words.listed([words.card(game.cards[receipt.card])])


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
    spent = receipt.allocation.green if receipt.kind == "roll" else ()
    gained = (receipt.die.green,) if receipt.kind == "hit" and receipt.die.green else ()
    if not (spent or gained):
        return console
    added, removed = (gained, spent) if sign > 0 else (spent, gained)
    return console.replace(green=tuple(sorted(without(console.green + added, removed))))


def _toggled(places: tuple[int, ...], place: int) -> tuple[int, ...]:
    return tuple(sorted(set(places) ^ {place}))
