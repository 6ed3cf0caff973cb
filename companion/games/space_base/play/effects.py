"""The interpreter for what a card does when it is bought or its ability is used."""

from collections.abc import Mapping

from companion.games.messages import say
from companion.games.space_base.cards.effects import ERRANDS, Effect, Effects, Icon
from companion.games.space_base.console import Console
from companion.games.space_base.goods import Goods
from companion.games.space_base.play import allocating, ending, receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import CardReceipt


def run(
    game: RulesContext, index: int, card: str, effects: Effects, cubes: Mapping[str, int] | None = None
) -> None:
    receipt = CardReceipt(
        id=receipts.receipt_id(game.seat(index), f"{game.turn.number}:card"),
        turn=game.turn.number,
        card=card,
        goods=Goods.of(effects),
        cubes=cubes or {},
        errands=tuple(effect for effect in effects if effect.icon in ERRANDS),
        sealed=True,
    )
    receipts.pay(game, index, receipt)
    for effect in effects:
        match effect.icon:
            case Icon.SWAP:
                game.rearrange(index, _swapped(game.seat(index).console, effect.low, effect.high))
            case Icon.OTHERS_LOSE:
                _others_lose(game, index, effect)
            case Icon.MOVE_DEPLOYED:
                for other in game.seats:
                    receipts.owe(game, other, effect, f"{receipt.id}:{index}", card)
            case Icon.WIN:
                ending.declare(game, (index,))
    if reminder := game.cards[card].reminder:
        game.note(say("Settle by hand: %(reminder)s", reminder=reminder))


def _swapped(console: Console, low: int, high: int) -> Console:
    other = {low: high, high: low}
    moved = {
        part: dict(
            sorted((other.get(sector, sector), held) for sector, held in getattr(console, part).items())
        )
        for part in ("station", "deployed", "overrun")
    }
    return console.replace(**moved)


def _others_lose(game: RulesContext, index: int, effect: Effect) -> None:
    ending.mark_last_round(game)
    for other in game.seats:
        if other == index:
            continue
        seat = game.seat(other)
        roll = allocating.turn_roll(game, other)
        changeable = sum(receipt.goods.vp for receipt in seat.receipts if not receipt.sealed)
        if roll and seat.goods.vp - changeable < effect.amount:
            # How much it loses depends on how it took the roll, so that must now stand.
            receipts.seal(game, other)
        game.update_seat(other, goods=seat.goods._replace(vp=max(0, seat.goods.vp - effect.amount)))
