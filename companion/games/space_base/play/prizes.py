"""Sector 13: a chance for each forecast and each visit, and what collecting it pays."""

from collections.abc import Sequence

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.allocation.allocation import Line
from companion.games.space_base.allocation.rewards import Rewards
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.commands import Collect
from companion.games.space_base.goods import Goods
from companion.games.space_base.play import receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.saga import Mode
from companion.games.space_base.state import CUBE_COSTS, Prize, PrizeReceipt, RollReceipt

PAYS: dict[Prize, Goods] = {
    "vp": Goods(vp=3),
    "cure": Goods(),
    "income": Goods(income=1),
    "tokens": Goods(tokens=1),
}


def on_offer(game: RulesContext) -> tuple[Prize, Prize]:
    """The board's two rewards, the default first."""
    return ("income", "tokens") if game.setup.mode is Mode.TERRA_PROXIMA else ("vp", "cure")


def label(prize: Prize) -> Message:
    return say("cure neuromycelia") if prize == "cure" else words.goods(PAYS[prize])


def offer(
    game: RulesContext, index: int, roll: RollReceipt, haul: Rewards, earlier: Sequence[PrizeReceipt]
) -> None:
    """Give a roll's chances. Each is collected as chosen earlier, or else if that costs no forecast cube."""
    chosen = {chance.id: chance for chance in earlier if chance.chosen}
    for name in ["forecast"] * haul.forecast + [f"13-{visit + 1}" for visit in range(haul.reached_13)]:
        chance = PrizeReceipt(
            id=f"{roll.id}:{name}",
            turn=roll.turn,
            roll=roll.id,
            forecast=name == "forecast",
            bonus=roll.bonus,
        )
        if before := chosen.get(chance.id):
            award(game, index, chance.replace(chosen=True), before.prize, before.returned)
        else:
            award(game, index, chance, None if costs_a_cube(game, index, chance) else on_offer(game)[0], None)


def costs_a_cube(game: RulesContext, index: int, chance: PrizeReceipt) -> bool:
    return chance.forecast and (chance.returned is not None or len(game.seat(index).console.forecast) > 1)


def collect(game: RulesContext, command: Collect) -> None:
    _collect(game, command.seat, command.chance, command.prize, command.cube)


def collect_undecided(game: RulesContext) -> None:
    """A forecast cube is worth nothing once the game is over, so nobody is left holding one by oversight."""
    for index in game.seats:
        for chance in game.seat(index).receipts:
            if chance.kind == "prize" and chance.undecided:
                _collect(game, index, chance.id, on_offer(game)[0], None)


def _collect(game: RulesContext, index: int, chance_id: str, prize: Prize | None, cube: int | None) -> None:
    award(game, index, reopen(game, index, chance_id), prize, cube)
    if prize:
        game.note(say("%(name)s collects sector 13: %(prize)s.", name=game.name(index), prize=label(prize)))
    else:
        game.note(say("%(name)s declines sector 13.", name=game.name(index)))


def reopen(game: RulesContext, index: int, chance_id: str) -> PrizeReceipt:
    """Take back whatever a chance has paid, for its owner to choose again."""
    chance = game.seat(index).receipt(chance_id)
    if not isinstance(chance, PrizeReceipt):
        raise RefusalError(say("That chance at sector 13 has passed."))
    if not receipts.refundable(game, index, [chance]):
        raise RefusalError(say("You have already built on that reward. Undo that first."))
    receipts.refund(game, index, chance)
    return PrizeReceipt(
        id=chance.id,
        turn=chance.turn,
        roll=chance.roll,
        forecast=chance.forecast,
        bonus=chance.bonus,
        chosen=True,
    )


def award(
    game: RulesContext, index: int, chance: PrizeReceipt, prize: Prize | None, cube: int | None
) -> None:
    if prize is None:
        receipts.pay(game, index, chance)
        return
    if prize not in on_offer(game):
        raise RefusalError(say("Sector 13 does not give that in this game."))
    console = game.seat(index).console
    position = game.position(index, (1, 1), bonus=chance.bonus)
    sides = {card: game.cards[card].station for card in console.upgrades}
    goods = PAYS[prize].plus(Goods.of(effect for side in sides.values() for effect in side.rewards))
    with_room = [card for card in sides if console.has_room(card, game.cards, game.players)]
    collected = chance.replace(
        prize=prize,
        goods=goods,
        cubes=dict.fromkeys(with_room, 1),
        errands=tuple(effect for side in sides.values() for effect in position.errands(side)),
        lines=(Line(sector=SECTOR_13, cards=console.upgrades, goods=goods),),
    )
    if costs_a_cube(game, index, chance):
        empty = set(CUBE_COSTS).difference(game.seat(index).cube_slots)
        collected = collected.replace(returned=_cube_to_return(game, index, chance, cube), slot=max(empty))
    receipts.pay(game, index, collected)


def _cube_to_return(game: RulesContext, index: int, chance: PrizeReceipt, cube: int | None) -> int:
    seat = game.seat(index)
    forecast = seat.console.forecast
    if cube is not None and cube not in forecast:
        raise RefusalError(say("You have no forecast cube on %(number)s.", number=cube))
    roll = seat.receipt(chance.roll)
    matched = [number for number in forecast if isinstance(roll, RollReceipt) and number in roll.dice]
    return cube or min(matched or forecast)
