"""What an option is worth to a seat at this point of the game, in VP.

The rates are our own. They rank options and decide no rule; `companion bench default` measures them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import exp, factorial

from companion.games.space_base.allocation.option import Option
from companion.games.space_base.allocation.outlook import Outlook
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.cards.card import SECTOR_13, SECTORS
from companion.games.space_base.cards.effects import GOODS, SHOPPING, Effect, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.cards.side import Ability
from companion.games.space_base.model.chances import CHANCES, ROLLS
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.setup import GOAL

_COLONY_RATE = 1 / 3
"""What a credit fetches in a colony, which is all that those beyond the dearest ship can buy."""
_DEAREST_SHIP = 14
_LATE_CREDIT = 0.25
_CREDIT_PER_ROLL = 0.004
"""A ship bought earlier pays on more rolls."""
_INCOME_USED = 0.6
"""How much of an income's credit is really gained: it is only a floor, and it comes later."""
_INCOME_TURNS = 8
"""Credits further off than this many turns count for nothing."""
_TOKEN_PER_ROLL = 0.04
_SHIP_COSTS = {1: 3, 2: 8, 3: 13}
_RETURNED_CUBE_COST = 4
_BY_HAND = 1.0
_TIE_BREAK = 0.001
"""Of what is worthless unless a tie prolongs the game."""

_ON_LATER_ROLLS = {
    Icon.SHIFT: 0.7,
    Icon.SHIFT_FAR: 1.0,
    Icon.SHIFT_EITHER: 1.0,
    Icon.MODIFY_DIE: 0.7,
    Icon.DOUBLE: 2.0,
    Icon.SET_DIE: 1.2,
    Icon.REROLL: 0.5,
    Icon.SWAP: 2.0,
    Icon.EXCHANGE: 2.0,
    Icon.SWAP_SIDES: 1.0,
    Icon.DEPLOY_ANY: 0.5,
    Icon.MOVE_DEPLOYED: 0.5,
    Icon.PLACE_CHARGE: 1.0,
    Icon.MOVE_CHARGE: 0.3,
    Icon.DOUBLE_BONUS: 3.0,
    Icon.OWN_ROLL: 6.0,
}
"""Effects that pay only through later rolls, at their worth with `_AMPLE_ROLLS` or more to come."""
_AMPLE_ROLLS = 8
_GREEN_DIE = Effect(icon=Icon.SHIFT_FAR)


class Valuation:
    def __init__(self, position: Position, outlook: Outlook) -> None:
        self._position = position
        self._abilities = position.fleet.abilities
        self._outlook = outlook
        self._credit = _LATE_CREDIT + _CREDIT_PER_ROLL * outlook.rolls_left
        self._income = min(max(0, outlook.buys_left - 1), _INCOME_TURNS) * self._credit * _INCOME_USED
        self._later_rolls = min(1, outlook.rolls_left / _AMPLE_ROLLS)

    def of_options(self, options: Sequence[Option]) -> list[float]:
        return [self.of_option(option) for option in options]

    def of_option(self, option: Option) -> float:
        """All that it gains, less the charges and dice that it uses up."""
        value = (
            self.of_goods(option.goods.plus(option.ability_goods))
            + self._of_charges(option.charges)
            + self._of_effects(option.follow_ups)
            + option.by_hand * _BY_HAND
            - len(option.green) * self._of_effect(_GREEN_DIE)
        )
        if option.sector_13:
            value += option.sector_13 * self._sector_13 - option.forecast * self._returned_cube
        return value

    def of_goods(self, goods: Goods) -> float:
        outlook = self._outlook
        held = outlook.goods.credits
        return (
            goods.vp
            + self._of_credits(held + goods.credits)
            - self._of_credits(held)
            + goods.income * self._income
            + goods.tokens * bool(outlook.buys_left) * outlook.rolls_left * _TOKEN_PER_ROLL
            + _TIE_BREAK * goods.worth
        )

    def wins(self, option: Option) -> bool:
        """Whether the seat can win in this turn: on VP, or by a card that is full or can be filled."""
        vp = option.goods.vp + option.ability_goods.vp + option.sector_13 * self._sector_13_vp
        return self._outlook.wins_with(vp) or any(
            self._fills(card, ability, option) for card, ability in self._winning_cards()
        )

    def _of_credits(self, credits: int) -> float:
        """What holding this many is worth at the seat's next purchase."""
        outlook = self._outlook
        if not outlook.buys_left:
            return 0
        if not outlook.rounds_left and outlook.turns_to_buy == 0:
            return max((vp for cost, vp in outlook.colonies if cost <= credits), default=0)
        on_ships = min(credits, _DEAREST_SHIP)
        on_colonies = min(credits, max((cost for cost, _ in outlook.colonies), default=0)) - on_ships
        return on_ships * self._credit + max(0, on_colonies) * _COLONY_RATE

    def _of_effects(self, effects: Iterable[Effect]) -> float:
        if not (listed := tuple(effects)):
            return 0
        return self.of_goods(Goods.of(listed)) + sum(
            self._of_effect(effect) for effect in listed if effect.icon not in GOODS
        )

    def _of_effect(self, effect: Effect) -> float:
        match effect.icon:
            case Icon.WIN:
                return GOAL / 2  # the seat had an even chance of winning without it
            case Icon.OTHERS_LOSE:
                return effect.amount
            case Icon.BONUS_ROLL:
                return self._own_roll
            case Icon.MANUAL:
                return _BY_HAND
            case Icon.CLAIM | Icon.SEARCH:
                return effect.amount * _SHIP_COSTS[effect.level] * self._credit * self._later_rolls
            case icon if icon in SHOPPING:
                return effect.amount * _SHIP_COSTS[1] * self._credit * self._later_rolls
        return _ON_LATER_ROLLS.get(effect.icon, 0) * self._later_rolls + _TIE_BREAK

    def _of_charges(self, changes: Mapping[str, int]) -> float:
        cubes = self._position.console.cubes
        return sum(
            self._of_cubes(card, cubes.get(card, 0) + change) - self._of_cubes(card, cubes.get(card, 0))
            for card, change in changes.items()
        )

    def _of_cubes(self, card: str, cubes: int) -> float:
        """Each whole use, and a share of the next by how likely its squares are to fill in time."""
        position, ability = self._position, self._abilities[card]
        if ability.colour == "blue" and not (self._outlook.buys_left or position.active):
            return cubes * _TIE_BREAK
        price = ability.price(position.players)
        uses, towards = divmod(cubes, price)
        share = towards / price * _at_least(price - towards, self._visits_left(position.spots[card]))
        return (uses + share) * self._of_effects(ability.effects) + cubes * _TIE_BREAK

    def _visits_left(self, spot: Spot) -> float:
        outlook = self._outlook
        if spot.sector == SECTOR_13:
            return outlook.rolls_left * (len(self._position.console.forecast) / 6) ** 2
        own = outlook.rounds_left + bool(outlook.turns_to_buy)
        return CHANCES[spot.sector] * (outlook.rolls_left - own if spot.deployed else own)

    def _fills(self, card: str, ability: Ability, option: Option) -> bool:
        position = self._position
        console = position.console.with_cubes(option.charges)
        effects = list(option.follow_ups)
        for other, cubes in console.cubes.items():
            helper = self._abilities[other]
            if other != card and helper.works(own_turn=position.active):
                effects += helper.effects * (cubes // helper.price(position.players))
        icons = [effect.icon for effect in effects]
        spare = sum(
            cubes
            for other, cubes in console.cubes.items()
            if other != card and not self._abilities[other].has(Icon.MOVE_CHARGE)
        )
        added = icons.count(Icon.PLACE_CHARGE) + min(spare, icons.count(Icon.MOVE_CHARGE))
        return console.cubes.get(card, 0) + added >= ability.price(position.players)

    def _winning_cards(self) -> Iterator[tuple[str, Ability]]:
        for card, side in self._position.fleet.showing(Icon.WIN):
            ability = side.ability
            if ability and ability.has(Icon.WIN) and ability.works(own_turn=self._position.active):
                yield card, ability

    @cached_property
    def _upgrade_rewards(self) -> list[Effect]:
        position = self._position
        return [
            effect for card in position.console.upgrades for effect in position.cards[card].station.rewards
        ]

    @cached_property
    def _sector_13(self) -> float:
        position = self._position
        console = position.console
        charged = [
            card for card in console.upgrades if console.has_room(card, position.cards, position.players)
        ]
        return (
            max(map(self.of_goods, self._outlook.prizes), default=0)
            + self._of_effects(self._upgrade_rewards)
            + self._of_charges(dict.fromkeys(charged, 1))
        )

    @cached_property
    def _sector_13_vp(self) -> int:
        return (
            max((prize.vp for prize in self._outlook.prizes), default=0) + Goods.of(self._upgrade_rewards).vp
        )

    @cached_property
    def _returned_cube(self) -> float:
        """What a forecast costs. It can be declined, so never more than it pays."""
        if len(self._position.console.forecast) < 2:
            return 0
        return min(self._sector_13, _RETURNED_CUBE_COST * self._credit * self._later_rolls)

    @cached_property
    def _own_roll(self) -> float:
        """The average of a roll on the stationed cards, leaving out arrows."""
        paid = {
            sector: sum(self.of_goods(side.goods) for _, side in self._position.paying(Spot(sector)))
            for sector in SECTORS
        }
        return sum(
            probability * max(paid[low] + paid[high], paid[low + high])
            for (low, high), probability in ROLLS.items()
        )


def _at_least(count: int, mean: float) -> float:
    """The Poisson probability of this many events or more."""
    return 1 - sum(exp(-mean) * mean**events / factorial(events) for events in range(count))
