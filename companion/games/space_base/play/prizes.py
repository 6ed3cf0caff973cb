"""Sector 13: a prize for each forecast and each visit, and what collecting it pays."""

from collections.abc import Callable

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.allocation.rewards import Rewards
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Line
from companion.games.space_base.model.commands import Collect
from companion.games.space_base.model.saga import Mode
from companion.games.space_base.model.state import CUBE_COSTS, PrizeReceipt, PrizeReward, RollReceipt
from companion.games.space_base.play import granting
from companion.games.space_base.play.context import RulesContext

PAYS: dict[PrizeReward, Goods] = {
    "vp": Goods(vp=3),
    "cure": Goods(),
    "income": Goods(income=1),
    "tokens": Goods(tokens=1),
}
_UNPAID = ("id", "turn", "roll", "forecast", "bonus", "before")


def on_offer(game: RulesContext) -> tuple[PrizeReward, PrizeReward]:
    """The board's two rewards, the default first."""
    return ("income", "tokens") if game.setup.mode is Mode.TERRA_PROXIMA else ("vp", "cure")


def label(reward: PrizeReward) -> Message:
    return say("cure neuromycelia") if reward == "cure" else words.goods(PAYS[reward])


def offer(game: RulesContext, index: int, roll: RollReceipt, rewards: Rewards) -> None:
    """Give a roll's prizes: its visits to sector 13, and then its forecast."""
    for name in [f"13-{visit + 1}" for visit in range(rewards.reached_13)] + ["forecast"] * rewards.forecast:
        prize = PrizeReceipt(
            id=f"{roll.id}:{name}",
            turn=roll.turn,
            roll=roll.id,
            forecast=name == "forecast",
            bonus=roll.bonus,
            before=roll.before,
        )
        _award_default(game, index, prize)


def costs_a_cube(game: RulesContext, index: int, prize: PrizeReceipt) -> bool:
    return prize.forecast and len(game.seat(index).console.forecast) > 1


def undecided(game: RulesContext, index: int) -> list[PrizeReceipt]:
    return [entry for entry in game.seat(index).receipts if entry.kind == "prize" and entry.undecided]


def is_open(game: RulesContext, index: int, prize: PrizeReceipt) -> bool:
    """Whether another reward can be chosen in this state."""
    seat = game.seat(index)
    prizes = seat.prizes(prize.roll)
    is_last = not any(later.chosen for later in prizes[prizes.index(prize) + 1 :])
    return (
        is_last and prize.reward != "cure" and (seat.open_roll, game.turn.number) == (prize.roll, prize.turn)
    )


def collect(game: RulesContext, command: Collect) -> None:
    choose(game, command.seat, command.prize, command.reward, command.cube)


def collect_undecided(game: RulesContext, index: int) -> None:
    """A forecast cube is worth nothing once the game is over, so nobody is left holding one by oversight."""
    for prize in undecided(game, index):
        choose(game, index, prize.id, on_offer(game)[0], None)


def choose(
    game: RulesContext,
    index: int,
    prize_id: str,
    reward: PrizeReward | None,
    cube: int | None,
    first: Callable[[], None] = lambda: None,
) -> None:
    """Collect a prize in place of its default. `first` is done before it pays."""
    seat = game.seat(index)
    prize = seat.receipt(prize_id)
    if not isinstance(prize, PrizeReceipt):
        raise _passed()
    if is_open(game, index, prize):
        following, still_open = granting.start_from(game, index, prize), prize.roll
    elif prize.undecided and (reward != "cure" or prize.turn == game.turn.number):
        game.update_seat(index, receipts=tuple(other for other in seat.receipts if other is not prize))
        following, still_open = [], None
    else:
        raise _passed()
    first()
    _award(game, index, _unpaid(prize).replace(chosen=True), reward, cube)
    for later in following:
        _award_default(game, index, _unpaid(later))
    game.update_seat(index, open_roll=still_open)


def _passed() -> RefusalError:
    return RefusalError(say("That chance at sector 13 has passed."))


def _unpaid(prize: PrizeReceipt) -> PrizeReceipt:
    return PrizeReceipt(**{name: getattr(prize, name) for name in _UNPAID})


def _award_default(game: RulesContext, index: int, prize: PrizeReceipt) -> None:
    """It is collected unasked, unless that would cost a forecast cube."""
    if costs_a_cube(game, index, prize):
        granting.grant(game, index, prize.replace(before=game.seat(index).holdings))
        game.note(say("%(name)s's forecast comes true.", name=game.name(index)))
    else:
        _award(game, index, prize, on_offer(game)[0], None)


def _award(
    game: RulesContext, index: int, prize: PrizeReceipt, reward: PrizeReward | None, cube: int | None
) -> None:
    prize = prize.replace(before=game.seat(index).holdings)
    if reward is not None:
        prize = _collected(game, index, prize, reward)
        if costs_a_cube(game, index, prize):
            empty = set(CUBE_COSTS).difference(game.seat(index).cube_slots)
            prize = prize.replace(returned=_cube_to_return(game, index, prize, cube), slot=max(empty))
    granting.grant(game, index, prize)
    if reward != "cure":
        _announce(game, index, prize)


def _collected(game: RulesContext, index: int, prize: PrizeReceipt, reward: PrizeReward) -> PrizeReceipt:
    if reward not in on_offer(game):
        raise RefusalError(say("Sector 13 does not give that in this game."))
    console = game.seat(index).console
    position = game.position(index, (1, 1), bonus=prize.bonus)
    sides = {card: game.cards[card].station for card in console.upgrades}
    goods = PAYS[reward].plus(Goods.of(effect for side in sides.values() for effect in side.rewards))
    return prize.replace(
        reward=reward,
        goods=goods,
        cubes={card: 1 for card in sides if console.has_room(card, game.cards, game.players)},
        follow_ups=tuple(effect for side in sides.values() for effect in position.follow_ups(side)),
        lines=(Line(sector=SECTOR_13, cards=console.upgrades, goods=goods),),
    )


def _announce(game: RulesContext, index: int, prize: PrizeReceipt) -> None:
    name = game.name(index)
    if prize.reward:
        gains = words.listed([*words.gains(prize.goods), *words.charges(prize.cubes, game.cards)])
        game.note(say("%(name)s collects sector 13: %(prize)s.", name=name, prize=gains))
    else:
        game.note(say("%(name)s declines sector 13.", name=name))


def _cube_to_return(game: RulesContext, index: int, prize: PrizeReceipt, cube: int | None) -> int:
    seat = game.seat(index)
    forecast = seat.console.forecast
    if cube in forecast:
        return cube
    if cube is not None and not game.replaying:
        raise RefusalError(say("You have no forecast cube on %(number)s.", number=cube))
    roll = seat.receipt(prize.roll)
    matched = [number for number in forecast if isinstance(roll, RollReceipt) and number in roll.dice]
    return min(matched or forecast)
