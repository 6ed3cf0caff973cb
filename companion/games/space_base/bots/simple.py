"""A player that goes by rules of thumb. It is the others' yardstick, so its choices never change."""

from companion.games.commands import Command
from companion.games.messages import RefusalError
from companion.games.space_base.allocation.default import advice
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.bots.market import Market, draw
from companion.games.space_base.bots.policy import Policy, answers, may_reroll
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.chances import CHANCES, FACES
from companion.games.space_base.model.commands import Answer, Buy, BuyCube, BuyDie, Collect, Cure, Pick, Use
from companion.games.space_base.model.state import PrizeReceipt, RollReceipt, Task
from companion.games.space_base.play import abilities, buying, prizes
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.outlook import outlook

_LATE = 20
"""The leader's VP from which points matter more than growth."""
_POOR_ROLL = 4


class Simple(Policy):
    def overrun_sector(self, game: RulesContext, seat: int, free: list[int]) -> int:
        return self.rng.choice(free)

    def allocate(
        self, game: RulesContext, seat: int, market: Market, roll: RollReceipt, position: Position
    ) -> Allocation | None:
        """It spends cubes and green dice where that pays better than the default."""
        console = game.seat(seat).console
        held = (console.ability(card, game.cards) for card in console.cubes)
        may_spend = console.green or any(ability and ability.allocating for ability in held)
        best = advice(position, outlook(game, seat), margin=0) if may_spend else None
        return best.allocation if best else None

    def collect(self, game: RulesContext, seat: int, market: Market, prize: PrizeReceipt) -> Command:
        overruns, (usual, other) = game.seat(seat).console.overrun, prizes.on_offer(game)
        if other == "cure" and overruns and self.rng.random() < 0.7:
            sector, level = self.rng.choice(list(overruns.items()))
            revealed = draw(game, market, self.rng, level) or [Pick(sector=sector)]
            deploy = self.rng.random() < 0.3
            return Cure(seat=seat, prize=prize.id, overrun=sector, pick=revealed[0], deploy=deploy)
        reward = self.rng.choice([reward for reward in (usual, other) if reward != "cure"])
        return Collect(seat=seat, prize=prize.id, reward=reward)

    def settle(self, game: RulesContext, seat: int, task: Task) -> Answer | None:
        if task.effect.icon is Icon.DEPLOY_ANY and self.rng.random() < 0.7:
            return None
        possible = answers(game, seat, task)
        return self.rng.choice(possible) if possible else None

    def use_ability(self, game: RulesContext, seat: int) -> Command | None:
        for use in abilities.usable(game, seat):
            command = Use(seat=seat, turn=game.turn.number, card=use.card, roll=use.roll)
            roll = game.seat(seat).receipt(use.roll or "")
            if roll and (roll.goods.worth >= _POOR_ROLL or not may_reroll(game, roll.id)):
                continue
            if use.has(Icon.WIN) or self.rng.random() < 0.5:
                return command.replace(face=self.rng.randint(1, 6)) if use.has(Icon.SET_DIE) else command
        return None

    def buy(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        return self._extra(game, seat, market) or self.fetch(game, seat, market, None)

    def fetch(self, game: RulesContext, seat: int, market: Market, task: Task | None) -> Command | None:
        """The most appealing ship or colony that it can get."""
        credits = game.seat(seat).goods.credits
        affordable = [
            card
            for card in _for_sale(game, market)
            if card.kind != "upgrade"
            and buying.price_of(card, task, hand=False) <= credits
            and buying.suits(card, task)
        ]
        late = max(other.goods.vp for other in game.state.seats) >= _LATE
        for wanted in sorted(affordable, key=lambda card: -self._appeal(card, late=late)):
            sector = self.rng.choice(buying.sectors_for(wanted, task))
            try:
                buying.terms(game, seat, wanted, sector, task, hand=False)
            except RefusalError:
                continue
            return Buy(
                seat=seat,
                turn=task.turn if task else game.turn.number,
                pick=Pick(card=wanted.id, sector=sector),
                token=buying.may_have_token(game, wanted, task) and wanted.id in market.tokens,
                task=task.id if task else None,
            )
        return None

    def _extra(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        """A Plutonium die, a forecast cube or an upgrade, now and then."""
        own, turn, rng = game.seat(seat), game.turn.number, self.rng
        if market.dice:
            die, price = rng.choice(market.dice)
            if own.goods.tokens >= price:
                return BuyDie(seat=seat, turn=turn, die=die, price=price)
        if own.cube_slots and own.goods.credits >= own.cube_slots[0] and rng.random() < 0.25:
            number = rng.choice([number for number in FACES if number not in own.console.forecast])
            return BuyCube(seat=seat, turn=turn, cost=own.cube_slots[0], number=number)
        if own.goods.income and rng.random() < 0.2:
            upgrades = [card for card in _for_sale(game, market) if card.kind == "upgrade"]
            if upgrades and ((wanted := rng.choice(upgrades)).cost or 0) <= own.goods.income:
                return Buy(seat=seat, turn=turn, pick=Pick(card=wanted.id))
        return None

    def _appeal(self, wanted: Card, *, late: bool) -> float:
        if wanted.kind == "colony":
            return Goods.of(wanted.station.once).vp * (3 if late else 0.5)
        paid = wanted.station.goods.plus(wanted.deployed.goods)
        earnings = CHANCES[wanted.sector or 1] * (paid.worth + 6 * paid.vp)
        return (wanted.cost or 0) + earnings + self.rng.uniform(0, 4)


def _for_sale(game: RulesContext, market: Market) -> list[Card]:
    owners = game.owners()
    return [game.cards[name] for name in market.cards if name not in owners and not game.cards[name].missing]
