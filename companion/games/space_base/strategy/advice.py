"""What to buy, with the reasons in plain figures."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from companion.games.space_base.cards.goods import WORTH, Goods
from companion.games.space_base.evaluation.holdings import Evaluator, Holding
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.strategy.chances import Standings
from companion.games.space_base.strategy.purchases import Offer, after_turn, offers

_NEGLIGIBLE = 0.005


class Rates(NamedTuple):
    """By the roll, averaged over the seat's own turn and the others'."""

    credits: float = 0
    income: float = 0
    vp: float = 0

    @property
    def worth(self) -> float:
        return self.credits + WORTH["income"] * self.income + WORTH["vp"] * self.vp


@dataclass(frozen=True)
class Advice:
    card: str | None
    """`None` for saving up."""
    sector: int | None
    """The best, where there is a choice."""
    price: int
    hand: bool
    short: int
    """The credits that are lacking, or for an upgrade the income."""
    chance: float
    """Of winning, once it is bought."""
    gain: float
    """That chance, less the chance after keeping the credits that it takes."""
    value: float
    """What the order goes by: the chance, and a little for the lead in VP."""
    per_roll: Rates
    """What it adds, spending no charge."""
    vp_now: int
    payback: int | None
    """The rolls until that has repaid its price, at the rates of `WORTH`."""
    rolls_to_afford: int | None


def rank_purchases(
    game: RulesContext, seat: int, cards: Iterable[str] | None = None, tokens: Collection[str] = ()
) -> list[Advice]:
    """For the seat's next purchase, whoever's turn it is: from these cards, or all that nobody holds."""
    standings = Standings(game, seat, bought=True)
    if seat not in standings.holdings:
        return []
    on_offer = list(offers(game, seat, game.in_play if cards is None else cards, tokens))
    return rank(standings.evaluator(seat), standings.holdings[seat]._replace(owed=()), on_offer)


def rank(evaluator: Evaluator, holding: Holding, on_offer: Sequence[Offer]) -> list[Advice]:
    """Saving up and what is affordable, best first. Then the rest, by the rounds to save and by gain."""
    choices = [None, *on_offer]
    after = [after_turn(evaluator, holding, offer) for offer in choices]
    enough = [_enough(holding.goods, offer) for offer in choices]
    saving = list(dict.fromkeys(enough))
    saved = [after_turn(evaluator, holding._replace(goods=goods), None) for goods in saving]
    prospects = evaluator.prospects(after + saved)
    chances, values = prospects.chance.tolist(), prospects.merit.tolist()
    rates = evaluator.per_roll(after)
    earning = Rates(*rates[0].tolist())

    ranked = []
    for index, (offer, added) in enumerate(zip(choices, (rates - rates[0]).round(3).tolist(), strict=True)):
        kept, per_roll = len(after) + saving.index(enough[index]), Rates(*added)
        upgrade = offer is not None and offer.card.kind == "upgrade"
        short = offer.short(holding.goods) if offer else 0
        price = offer.price if offer else 0
        advice = Advice(
            card=offer.card.id if offer else None,
            sector=offer.spot.sector if offer else None,
            price=price,
            hand=offer is not None and offer.hand,
            short=short,
            chance=chances[index],
            gain=chances[index] - chances[kept],
            value=values[index],
            per_roll=per_roll,
            vp_now=Goods.of(offer.card.station.once).vp if offer else 0,
            payback=_rolls(price * (WORTH["income"] if upgrade else 1), per_roll.worth),
            rolls_to_afford=_rolls(short, earning.income if upgrade else earning.credits) if short else 0,
        )
        rolls = advice.rolls_to_afford
        rounds = float("inf") if rolls is None else ceil(rolls / evaluator.timing.players)
        ranked.append((rounds, round(values[kept] - values[index], 6), advice))
    best: dict[str | None, Advice] = {}
    for *_, advice in sorted(ranked, key=lambda entry: entry[:2]):
        best.setdefault(advice.card, advice)
    return list(best.values())


def _enough(goods: Goods, offer: Offer | None) -> Goods:
    if offer is None:
        return goods
    return goods.plus(Goods.only("income" if offer.card.kind == "upgrade" else "credits", offer.short(goods)))


def _rolls(amount: float, per_roll: float) -> int | None:
    return ceil(amount / per_roll) if per_roll > _NEGLIGIBLE else None
