"""Cards as vectors of what they do, so that the network can judge a card that it has never met."""

from enum import IntEnum
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.cards.effects import Effect, Effects, Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.cards.side import Side
from companion.games.space_base.model.chances import CHANCES, ROLLS
from companion.games.space_base.model.dice import PlutoniumDie

Floats = NDArray[np.float32]


class Gain(IntEnum):
    """The places in a vector of effects. A sector can pay those before `SWAP` without a charge."""

    CREDITS = 0
    INCOME = 1
    VP = 2
    TOKENS = 3
    BONUS_ROLL = 4
    CLAIM_1 = 5
    CLAIM_2 = 6
    CLAIM_3 = 7
    BUY = 8
    BUY_INTO = 9
    CHARGE = 10
    SWAP = 11
    OTHERS_LOSE = 12
    WIN = 13
    SHIFT = 14
    DOUBLE = 15
    SET_DIE = 16
    REROLL = 17
    OWN_ROLL = 18


GAINS = len(Gain)

# A side's traits. They add up, so a pile of deployed ships has the sum of its cards'.
PAID = slice(0, Gain.SWAP.value)
"""What it pays each time that it is collected."""
CHARGED = slice(PAID.stop, PAID.stop + GAINS)
"""What its ability pays for each charge."""
LEFT, RIGHT, ARROWS, ACROSS, ACROSS_RIGHT, LINKED, ONGOING, COLONY, OVERRUN, SWAP_LOW, SWAP_HIGH = range(
    CHARGED.stop, CHARGED.stop + 11
)
TRAITS = SWAP_HIGH + 1

STATION, DEPLOYED, REVERSE = range(3)
"""A board's rows. The last has the stationed ships' other sides, which later purchases will deploy."""
BOARD = (3, SECTOR_13 + 1, TRAITS)
"""The shape of a console's traits: by row, by sector and by trait. Sector 0 stays empty."""

_GAIN_OF_ICON: dict[Icon, tuple[Gain, float]] = {
    **{icon: (Gain[icon.name], 1) for icon in Icon if icon.name in Gain.__members__},
    Icon.PLACE_CHARGE: (Gain.CHARGE, 1),
    Icon.SHIFT_FAR: (Gain.SHIFT, 2),
    # Self-play does not model the rest, so each counts as the nearest thing that it does model.
    Icon.SHIFT_EITHER: (Gain.SHIFT, 1),
    Icon.MODIFY_DIE: (Gain.SHIFT, 1),
    Icon.SEARCH: (Gain.CLAIM_1, 1),
    Icon.EXCHANGE: (Gain.CREDITS, 3),
    Icon.SWAP_SIDES: (Gain.CREDITS, 2),
    Icon.MANUAL: (Gain.CREDITS, 3),
    Icon.MOVE_CHARGE: (Gain.CREDITS, 1),
    Icon.DEPLOY_ANY: (Gain.CREDITS, 1),
    Icon.MOVE_DEPLOYED: (Gain.CREDITS, 1),
}
_ONGOING_OWN_ROLLS = {Icon.OWN_ROLL: 1, Icon.SET_DIE: 0.5}
_TRAITS_OF_ARROW = {
    Icon.LEFT: [LEFT, ARROWS],
    Icon.RIGHT: [RIGHT, ARROWS],
    Icon.EITHER: [LEFT, RIGHT, ARROWS],
    Icon.UP: [ACROSS],
    Icon.DOWN: [ACROSS],
    Icon.UP_RIGHT: [ACROSS_RIGHT],
    Icon.DOWN_RIGHT: [ACROSS_RIGHT],
}


@lru_cache(maxsize=256)
def gains(effects: Effects) -> Floats:
    """Callers share the array."""
    vector = np.zeros(GAINS, np.float32)
    for effect in effects:
        if effect.icon is Icon.CLAIM:
            vector[Gain.CLAIM_1 + effect.level - 1] += effect.amount
        elif effect.icon in _GAIN_OF_ICON:
            gain, times = _GAIN_OF_ICON[effect.icon]
            vector[gain] += times * effect.amount
    return vector


@cache
def die_gains(die: PlutoniumDie) -> Floats:
    """What a hit brings."""
    return gains((Effect(icon=Icon.SHIFT),) if die.green else die.effects)


def empty_board(prize: Goods) -> Floats:
    """With what sector 13 pays, from either side."""
    board = np.zeros(BOARD, np.float32)
    board[:REVERSE, SECTOR_13, : len(prize)] = prize
    return board


@lru_cache(maxsize=1024)
def card_traits(card: Card, players: int) -> Floats:
    """Of its station side and its deployed side. Callers share the array."""
    traits = np.stack([_side_traits(card, side, players) for side in (card.station, card.deployed)])
    if card.kind == "colony":  # dice gain nothing from it
        traits[0, :ONGOING] = 0
        traits[0, COLONY] = 1
    return traits


def _side_traits(card: Card, side: Side, players: int) -> Floats:
    traits = np.zeros(TRAITS, np.float32)
    traits[PAID] = gains(side.rewards)[PAID]
    if hard := side.hard_way:
        share = ROLLS[min(hard.dice), max(hard.dice)] / CHANCES[card.sector or 7]
        traits[PAID] += share * gains(hard.effects)[PAID]
    for arrow in side.arrows:
        traits[_TRAITS_OF_ARROW[arrow]] += 1
    traits[ONGOING] = sum(_ONGOING_OWN_ROLLS.get(effect.icon, 0) for effect in side.ongoing)
    if ability := side.ability:
        traits[CHARGED] = gains(ability.effects) / ability.price(players)
        traits[LINKED] = ability.price(players) - 1
        for effect in ability.effects:
            if effect.icon is Icon.SWAP and side is card.station:
                traits[[SWAP_LOW, SWAP_HIGH]] = effect.low, effect.high
    return traits
