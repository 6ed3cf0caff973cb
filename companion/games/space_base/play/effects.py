"""The interpreter for what a card does when it is bought or its ability is used."""

from collections.abc import Mapping

from companion.games.messages import say
from companion.games.space_base.cards.effects import FOLLOW_UPS, Effect, Effects, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.state import CardReceipt
from companion.games.space_base.play import ending, granting
from companion.games.space_base.play.context import RulesContext


def run(
    game: RulesContext, index: int, card: str, effects: Effects, cubes: Mapping[str, int] | None = None
) -> None:
    receipt = CardReceipt(
        id=granting.receipt_id(game.seat(index), f"{game.turn.number}:card"),
        turn=game.turn.number,
        card=card,
        goods=Goods.of(effects),
        cubes=cubes or {},
        follow_ups=tuple(effect for effect in effects if effect.icon in FOLLOW_UPS),
    )
    granting.grant(game, index, receipt)
    for effect in effects:
        match effect.icon:
            case Icon.SWAP:
                game.rearrange(index, _swapped(game.seat(index).console, effect.low, effect.high))
            case Icon.OTHERS_LOSE:
                _others_lose(game, index, card, effect)
            case Icon.MOVE_DEPLOYED:
                for other in game.seats:
                    granting.owe(game, other, effect, f"{receipt.id}:{index}", card)
            case Icon.WIN:
                game.update(stopped="named", winners=(index,))
                game.note(words.victory((game.name(index),)))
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


def _others_lose(game: RulesContext, index: int, card: str, effect: Effect) -> None:
    ending.mark_last_round(game)
    cause = say("%(name)s's %(card)s", name=game.name(index), card=game.card_name(index, card))
    for other in game.seats:
        if other != index:
            game.change_goods(other, Goods(vp=-min(effect.amount, game.seat(other).goods.vp)), cause)
