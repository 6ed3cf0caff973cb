"""Giving a seat what a roll, a die or a card has earned it."""

from itertools import count

from companion.games.messages import Message, say
from companion.games.space_base.cards.effects import Effect
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import collect_key, take_key
from companion.games.space_base.model.ids import TaskId
from companion.games.space_base.model.state import AnyReceipt, PrizeReceipt, RollReceipt, Seat, Task
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import fresh_id, without


def grant(game: RulesContext, index: int, receipt: AnyReceipt) -> None:
    seat = game.seat(index)
    console, slots = seat.console.with_cubes(receipt.cubes), seat.cube_slots
    if receipt.kind == "roll" and receipt.allocation.green:
        console = console.replace(green=without(console.green, receipt.allocation.green))
    elif receipt.kind == "hit" and receipt.die.green:
        console = console.replace(green=tuple(sorted((*console.green, receipt.die.green))))
    elif receipt.kind == "prize" and receipt.returned and receipt.slot:
        console = console.replace(forecast=without(console.forecast, [receipt.returned]))
        slots = tuple(sorted((*slots, receipt.slot)))
    game.update_seat(
        index,
        receipts=(*seat.receipts, receipt),
        goods=seat.goods.plus(receipt.goods),
        console=console,
        cube_slots=slots,
    )
    if any(receipt.goods) or receipt.kind != "roll" or receipt.chosen or receipt.cubes or receipt.follow_ups:
        _post(game, index, receipt, receipt.goods)
    card = receipt.card if receipt.kind == "card" else None
    for effect in receipt.follow_ups:
        for _ in range(effect.amount):
            owe(game, index, effect.replace(amount=1), receipt.id, card or _card_with(game, receipt, effect))


def start_from(game: RulesContext, index: int, default: RollReceipt | PrizeReceipt) -> list[PrizeReceipt]:
    """A choice starts from the pieces that its default found. Returns the prizes that were to follow."""
    seat = game.seat(index)
    prizes = seat.prizes(default.id if default.kind == "roll" else default.roll)
    following = prizes[prizes.index(default) + 1 :] if default.kind == "prize" else prizes
    gone = {receipt.id: receipt for receipt in (default, *following)}
    game.update_seat(
        index,
        **dict(default.before),
        receipts=tuple(receipt for receipt in seat.receipts if receipt.id not in gone),
        tasks=tuple(task for task in seat.tasks if task.source not in gone),
    )
    for receipt in gone.values():
        if any(receipt.goods):
            _post(game, index, receipt, Goods().minus(receipt.goods))
    return following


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


def receipt_id(seat: Seat, prefix: str) -> str:
    """A task can outlive its receipt, whose id then stays taken."""
    return fresh_id(prefix, [*(entry.id for entry in seat.receipts), *(task.source for task in seat.tasks)])


def _post(game: RulesContext, index: int, receipt: AnyReceipt, goods: Goods) -> None:
    key = {"roll": take_key, "prize": collect_key}.get(receipt.kind)
    line = key(index, receipt.id) if key else receipt.id
    game.post(index, goods, _cause(game, index, receipt), turn=receipt.turn, reward=True, key=line)


def _cause(game: RulesContext, index: int, receipt: AnyReceipt) -> Message:
    match receipt.kind:
        case "roll":
            return words.roll(receipt.allocation, bonus=receipt.bonus)
        case "prize":
            return words.prize(forecast=receipt.forecast)
        case "hit":
            return say("Plutonium, %(die)s", die=words.die(receipt.die))
    return words.listed([game.card_name(index, receipt.card)])


def _card_with(game: RulesContext, receipt: AnyReceipt, effect: Effect) -> str | None:
    paid = (game.cards[card] for line in receipt.lines for card in line.cards)
    return next((card.id for card in paid if effect in card.station.rewards + card.deployed.rewards), None)
