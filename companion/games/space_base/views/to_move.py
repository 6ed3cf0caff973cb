"""What to change on the real board."""

from collections.abc import Iterator

from companion.games.messages import Message, say, say_count
from companion.games.space_base import words
from companion.games.space_base.goods import COUNTERS
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import (
    HitReceipt,
    PrizeReceipt,
    RollReceipt,
)


def to_move(game: RulesContext, index: int) -> Iterator[Message]:
    """The pieces that the latest payments have moved, and where they now stand."""
    seat = game.seat(index)
    for name, total in zip(COUNTERS, seat.goods, strict=True):
        paid = any(getattr(receipt.goods, name) for receipt in seat.receipts)
        floored = name == "credits" and seat.last_turn and seat.last_turn.turn == game.turn.number - 1
        if not game.setup.dice_only and (paid or (floored and game.turn.dice is None)):
            yield say("%(counter)s to %(total)s", counter=words.counter(name), total=total)
    for card in dict.fromkeys(card for receipt in seat.receipts for card in receipt.cubes):
        cubes = seat.console.cubes.get(card, 0)
        yield say_count(
            "%(num)s charge on %(card)s",
            "%(num)s charges on %(card)s",
            cubes,
            card=words.card(game.cards[card]),
        )
    for receipt in seat.receipts:
        if isinstance(receipt, RollReceipt):
            yield from (say("%(die)s off the console", die=words.green(face)) for face in receipt.way.green)
        elif isinstance(receipt, HitReceipt) and receipt.die.green:
            yield say("%(die)s onto the console", die=words.green(receipt.die.green))
        elif isinstance(receipt, PrizeReceipt) and receipt.returned and receipt.slot:
            yield say(
                "the forecast cube on %(number)s to buy slot %(slot)s",
                number=receipt.returned,
                slot=receipt.slot,
            )
