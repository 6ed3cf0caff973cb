"""A close, quick model of Space Base's turn. `docs/strategy.md` lists where it departs from the rules."""

import numpy as np

from companion.games.space_base.cards.card import SECTOR_13, SECTORS
from companion.games.space_base.evaluation import traits
from companion.games.space_base.evaluation.features import EARLY, GAIN_PRICES, layout_features
from companion.games.space_base.evaluation.traits import STATION, Floats, Gain
from companion.games.space_base.model.dice import PRICES, supply
from companion.games.space_base.model.saga import Mode, Rule
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.model.state import CUBE_COSTS
from companion.games.space_base.play.opening import seat_bonus
from training.strategy.consoles import WIDTH, Consoles, Flags, Ints
from training.strategy.games import PRIZES, ROW, SHIPYARD, Games

_FACES = np.arange(1, 7)
_BAG = np.array(
    [traits.die_gains(die) for die, count in supply(frozenset(Rule)).items() for _ in range(count)]
)
_TIMED = [Gain.SHIFT, Gain.DOUBLE, Gain.SET_DIE, Gain.REROLL, Gain.SWAP]
_SHIFTS = np.array([0, 0, 1, 2, 3, 0, 0, 0, 0, 0])
_DOUBLES = np.array([0, 0, 0, 0, 0, 1, 1, 1, 0, 0])
_OWN_ROLLS = np.array([0, 0, 0, 0, 0, 0, 0, 0, 1, 1])
"""What each way to take a roll needs, in the order of `_ways`."""


def set_up(games: Games, scrambled: Flags) -> None:
    """Scrambled games start from a random middle, to cover positions that good play never reaches."""
    consoles, cards, rng, rows = games.consoles, games.cards, games.rng, games.rows
    for seat in range(games.players):
        mine = rows[seat :: games.players]
        ship = games.draw(games.ids, 1)
        consoles.station(mine, ship, cards.sector[ship], cards)
        consoles.goods[mine] = seat_bonus(games.mode, seat)
        consoles.goods[mine, Gain.CREDITS] += 5 - cards.cost[ship]
    consoles.goods[:, Gain.INCOME] += games.mode is Mode.TERRA_PROXIMA
    consoles.goods[:, Gain.TOKENS] = games.mode is not Mode.BASE
    consoles.forecast[:] = games.mode in PRIZES
    if games.mode is Mode.SHROOM_DOOM:
        consoles.plutonium[:, Gain.SHIFT] = 1
        gap = [0] * rng.integers(games.players, 3 * games.players)
        games.track = [0, 0, 1, *gap, 1, *gap, 2, *gap, 2, *gap, 3]
    _scramble(games, rows[np.repeat(scrambled, games.players)])
    consoles.layout = layout_features(consoles.board)
    games.rearranged(rows)


def roll(games: Games) -> None:
    """Up to the point at which every seat has been paid."""
    games.bought = False
    games.look_round()
    if level := sum(games.track[games.turn : games.turn + 1]):
        _overrun(games, level)
    if games.mode is not Mode.BASE:
        _patrol_and_plutonium(games)
    dice = np.repeat(_throw(games), games.players, axis=0)
    prizes = _allocate(games, games.rows, dice, games.is_active(games.rows))
    if games.mode in PRIZES:
        _sector_13(games, prizes)


def spend(games: Games) -> None:
    """The rest of the turn."""
    for _ in range(2):  # a placed charge or a bonus roll can fill another card
        _use_abilities(games)
    _swap(games)
    consoles, active = games.consoles, games.active
    for gain in (Gain.CLAIM_3, Gain.CLAIM_2, Gain.CLAIM_1, Gain.BUY_INTO, Gain.BUY):
        while len(rows := active[consoles.owed[active, gain] >= 1]):
            consoles.owed[rows, gain] -= 1
            _shop(games, rows, gain)
    if games.mode is not Mode.BASE:
        _buy_die(games)
    if games.mode is Mode.TERRA_PROXIMA:
        _shop(games, active, Gain.INCOME)
    games.bought = True
    games.look_round()
    _shop(games, active, Gain.CREDITS)
    _mark_last_round(games)


def _scramble(games: Games, rows: Ints) -> None:
    consoles, cards, rng = games.consoles, games.cards, games.rng
    stage = np.repeat(rng.random((len(rows) // games.players, 2)), games.players, axis=0)
    ships = rng.binomial(14, stage[:, 0] ** 2)
    for count in range(ships.max(initial=0)):
        mine = rows[ships > count]
        ship = rng.choice(np.flatnonzero(cards.level), len(mine))
        anywhere = rng.integers(SECTORS.start, SECTORS.stop, len(mine))
        consoles.station(
            mine, ship, np.where(rng.random(len(mine)) < 0.15, anywhere, cards.sector[ship]), cards
        )
    consoles.cubes[rows] = np.floor(rng.random((len(rows), 1)) * cards.capacity[consoles.sides[rows]])
    consoles.goods[rows, Gain.CREDITS] = rng.exponential(8, len(rows)).round()
    consoles.goods[rows, Gain.INCOME] = rng.exponential(1 + 3 * stage[:, 0]).round()
    vp = rng.normal(stage[:, 1] * stage.max(axis=1), 0.2) * GOAL
    consoles.goods[rows, Gain.VP] = vp.round().clip(0, GOAL - 1)


def _mark_last_round(games: Games) -> None:
    games.last_round |= games.consoles.goods[:, Gain.VP].reshape(-1, games.players).max(axis=1) >= GOAL


def _uses(games: Games, rows: Ints, own_turn: Flags) -> Floats:
    """How often each slot's ability could be used now."""
    cards, sides = games.cards, games.consoles.sides[rows]
    uses: Floats = (
        games.consoles.cubes[rows] // cards.price[sides] * cards.works[sides, own_turn[:, None] * 1]
    )
    return uses


def _use_one(games: Games, gain: Gain, wanted: Flags | bool = True) -> Flags:
    """Have the rollers who want to, and can, spend an ability with this gain. Returns who did."""
    consoles, cards, rows = games.consoles, games.cards, games.active
    able = _uses(games, rows, games.is_active(rows)) * cards.gains[consoles.sides[rows], gain] > 0
    used: Flags = able.any(axis=1) & wanted
    rows, slot = rows[used], able[used].argmax(axis=1)
    consoles.cubes[rows, slot] -= cards.price[consoles.sides[rows, slot]]
    consoles.gain(rows, cards.gains[consoles.sides[rows, slot], traits.PAID])
    return used


def _throw(games: Games) -> Ints:
    """The turn's dice, after any that the roller sets or throws again."""
    count = len(games.ids)
    dice, worth = games.rng.integers(1, 7, (count, 2)), games.worth[games.active, :WIDTH].sum(axis=-1)
    paid = np.maximum(worth[:, 1:7, None] + worth[:, None, 1:7], worth[:, _FACES[:, None] + _FACES])
    fixed = _use_one(games, Gain.SET_DIE)
    games.luck = _luck(games, dice) * np.repeat(~fixed, games.players)[:, None]
    dice[fixed, 0] = paid[fixed].mean(axis=2).argmax(axis=1) + 1
    poor = paid[np.arange(count), dice[:, 0] - 1, dice[:, 1] - 1] < 0.7 * paid.mean(axis=(1, 2))
    again = _use_one(games, Gain.REROLL, poor)
    dice[again] = games.rng.integers(1, 7, (again.sum(), 2))
    return dice


def _luck(games: Games, dice: Ints) -> Floats:
    rows = games.rows
    worth = games.worth.reshape(len(rows), 2, WIDTH, -1)[rows, 1 - games.is_active(rows)]
    paid = np.maximum(worth[:, 1:7, None] + worth[:, None, 1:7], worth[:, _FACES[:, None] + _FACES])
    one, other = np.repeat(dice, games.players, axis=0).T - 1
    luck: Floats = paid[rows, one, other] - paid.mean(axis=(1, 2))
    return luck


def _patrol_and_plutonium(games: Games) -> None:
    consoles, rng = games.consoles, games.rng
    seen = np.flatnonzero(rng.random(len(games.ids)) < 1 / 3)
    games.tokens[seen, (rng.random((len(seen), SHIPYARD)) - games.tokens[seen, :SHIPYARD]).argmax(axis=1)] = 1
    hits = consoles.plutonium * (rng.random(consoles.plutonium.shape) < 1 / 6)
    consoles.gain(slice(None), hits[:, traits.PAID])
    consoles.green += rng.binomial((consoles.plutonium[:, Gain.SHIFT] - consoles.green).astype(int), 1 / 6)


def _ways(dice: Ints, own_dice: Ints) -> Ints:
    """By row and way, the three sectors that it collects."""
    (one, other), total, none = dice.T, dice.sum(axis=1), 0 * dice[:, 0]
    ways = [
        (one, other, none),
        *((total + shift, none, none) for shift in range(4)),
        (total, total, none),
        (one, other, one),
        (one, other, other),
        (*own_dice.T, none),
        (own_dice.sum(axis=1), none, none),
    ]
    return np.array(ways).transpose(2, 0, 1)


def _allocate(games: Games, rows: Ints, dice: Ints, own_turn: Flags) -> Floats:
    """Returns how often each of the rows reached sector 13."""
    consoles, cards, rng = games.consoles, games.cards, games.rng
    sides, uses = consoles.sides[rows], _uses(games, rows, own_turn)
    shifts, doubles = cards.gains[sides, Gain.SHIFT], cards.gains[sides, Gain.DOUBLE]
    own_rolls = (consoles.cubes[rows] // cards.price[sides] * cards.gains[sides, Gain.OWN_ROLL]).sum(axis=1)
    own_rolls += consoles.board[rows, STATION, :, traits.ONGOING].sum(axis=1)
    sectors = _ways(dice, rng.integers(1, 7, dice.shape))
    possible = (
        (sectors[..., 0] <= SECTOR_13)
        & (((uses * shifts).sum(axis=1) + consoles.green[rows])[:, None] >= _SHIFTS)
        & ((uses * doubles).sum(axis=1)[:, None] >= _DOUBLES)
        & ((rng.random(len(rows)) < own_rolls)[:, None] >= _OWN_ROLLS)
    )
    spots = np.minimum(sectors, SECTOR_13) + WIDTH * ~own_turn[:, None, None]
    worth = games.worth[rows[:, None, None], spots].sum(axis=2)
    possible[:, 1] &= worth[:, 1, 0] > 0
    possible[:, 0] &= (worth[:, 0, 0] > 0) | ~possible[:, 1]
    possible[:, 2:] &= (worth[:, 2:] > worth[:, :2].max(axis=1, keepdims=True)).any(axis=2)

    index, way = np.nonzero(possible)
    owners, spots = rows[index], spots[index, way]
    choices = consoles.take(owners, board=False)
    choices.green -= _pay_for(choices, games, _SHIFTS[way], uses[index], shifts[index])
    _pay_for(choices, games, _DOUBLES[way], uses[index], doubles[index])
    _collect(games, choices, owners, spots)
    forced = np.flatnonzero(possible.sum(axis=1)[index] == 1)
    free = np.flatnonzero(possible.sum(axis=1)[index] > 1)
    consoles.put(owners[forced], choices, forced)
    chosen = free[games.choose(owners[free], choices.take(free, board=False), explore=0.2)]
    taken = np.sort(np.concatenate([forced, chosen]))
    prizes: Floats = games.prizes[rows[:, None], spots[taken]].sum(axis=1)
    return prizes


def _pay_for(choices: Consoles, games: Games, need: Ints, uses: Floats, power: Floats) -> Floats:
    """Spend charges, slot by slot. Returns what they leave unpaid."""
    before = np.cumsum(uses * power, axis=1) - uses * power
    spent = np.ceil((need[:, None] - before) / np.maximum(power, 1)).clip(0, uses) * (power > 0)
    choices.cubes -= spent * games.cards.price[choices.sides]
    unpaid: Floats = np.maximum(0, need - (spent * power).sum(axis=1))
    return unpaid


def _collect(games: Games, choices: Consoles, rows: Ints, spots: Ints) -> None:
    choices.gain(slice(None), games.pay[rows[:, None], spots].sum(axis=1))
    charged = choices.cubes + games.charges[rows[:, None], spots].sum(axis=1)
    choices.cubes = np.minimum(charged, games.cards.capacity[choices.sides])


def _sector_13(games: Games, prizes: Floats) -> None:
    """Pay the forecasts, then let whoever collected sector 13 trade its usual reward for the other."""
    consoles = games.consoles
    rows = np.flatnonzero(games.rng.random(len(prizes)) < (consoles.forecast / 6) ** 2)
    paid = consoles.take(rows, board=False)
    _collect(games, paid, rows, np.full((len(rows), 1), SECTOR_13))
    paid.forecast = np.maximum(1, paid.forecast - 1)
    consoles.put(rows, paid, np.arange(len(rows)))
    prizes[rows] += 1
    rows = np.flatnonzero(prizes)
    if games.mode is Mode.SHROOM_DOOM:
        _cure(games, rows)
    else:
        choices = consoles.take(np.repeat(rows, 2), board=False)
        choices.goods[1::2] += np.arange(4) == Gain.TOKENS
        choices.goods[1::2, Gain.INCOME] -= 1
        games.choose(np.repeat(rows, 2), choices)


def _overrun(games: Games, level: int) -> None:
    rows, sectors = np.nonzero(~games.closed[:, 1:SECTOR_13])
    choices, each = games.consoles.take(rows), np.arange(len(rows))
    choices.deploy(each, sectors + 1, games.cards)
    choices.board[each, STATION, sectors + 1, traits.OVERRUN] = level
    games.choose(rows, choices, explore=0.5)


def _cure(games: Games, rows: Ints) -> None:
    """A seat decides on a ship drawn for the purpose, and then gets another, so that it cannot peek."""
    consoles, cards = games.consoles, games.cards
    levels = consoles.board[rows, STATION, :, traits.OVERRUN].astype(int)
    index, sectors = np.nonzero(levels)
    if not len(index):
        return

    def cured(index: Ints, sectors: Ints) -> Consoles:
        choices, each = consoles.take(rows[index]), np.arange(len(index))
        ship = games.decks[rows[index] // games.players, levels[index, sectors] - 1, games.rng.integers(60)]
        choices.board[each, STATION, sectors, traits.OVERRUN] = 0
        choices.goods[:, Gain.VP] -= PRIZES[Mode.SHROOM_DOOM].vp
        deployed = choices.closed()[each, cards.sector[ship]] | (games.players > 2)
        choices.station(each[~deployed], ship[~deployed], cards.sector[ship[~deployed]], cards)
        choices.add_deployed(each[deployed], ship[deployed], cards.sector[ship[deployed]], cards)
        return choices

    merits = np.full(levels.shape, -np.inf)
    merits[:, 0] = games.evaluate(rows, consoles.take(rows, board=False)).merit
    merits[index, sectors] = np.mean(
        [games.evaluate(rows[index], cured(index, sectors)).merit for _ in range(3)], 0
    )
    best = merits.argmax(axis=1)
    index = np.flatnonzero(best)
    games.choose(rows[index], cured(index, best[index]))


def _use_abilities(games: Games) -> None:
    """All that have no particular moment are used as soon as they can be."""
    consoles, cards, rows = games.consoles, games.cards, games.rows
    gains = cards.gains[consoles.sides]
    uses = _uses(games, rows, games.is_active(rows)) * ~gains[..., _TIMED].any(axis=-1)
    consoles.cubes -= uses * cards.price[consoles.sides]
    consoles.gain(slice(None), (uses[:, None] @ gains)[:, 0])
    owed = consoles.owed

    winners = np.flatnonzero(owed[:, Gain.WIN])
    games.won[winners // games.players] = winners % games.players
    if owed[:, Gain.OTHERS_LOSE].any():
        _mark_last_round(games)
        lost = np.repeat(owed[:, Gain.OTHERS_LOSE].reshape(-1, games.players).sum(axis=1), games.players)
        consoles.goods[:, Gain.VP] = np.maximum(
            0, consoles.goods[:, Gain.VP] - lost + owed[:, Gain.OTHERS_LOSE]
        )

    placing = np.flatnonzero(owed[:, Gain.CHARGE])
    sides = consoles.sides[placing]
    wanted = (
        gains[placing] @ GAIN_PRICES[:, EARLY] / cards.price[sides] * (gains[placing, :, Gain.CHARGE] == 0)
    )
    wanted *= consoles.cubes[placing] < cards.capacity[sides]
    consoles.cubes[placing, wanted.argmax(axis=1)] += wanted.any(axis=1)

    rolling = np.flatnonzero(owed[:, Gain.BONUS_ROLL] >= 1)
    owed[rolling, Gain.BONUS_ROLL] -= 1
    owed[:, [Gain.WIN, Gain.OTHERS_LOSE, Gain.CHARGE]] = 0
    if len(rolling):
        _allocate(games, rolling, games.rng.integers(1, 7, (len(rolling), 2)), np.ones(len(rolling), bool))


def _swap(games: Games) -> None:
    consoles, cards, rows = games.consoles, games.cards, games.active
    able = _uses(games, rows, games.is_active(rows)) * cards.gains[consoles.sides[rows], Gain.SWAP] > 0
    rows, slot = rows[able.any(axis=1)], able[able.any(axis=1)].argmax(axis=1)
    choices, swapping = consoles.take(np.repeat(rows, 2)), np.arange(len(rows)) * 2
    low, high = cards.traits[consoles.sides[rows, slot] // 2, 0, traits.SWAP_LOW :].astype(int).T
    choices.swap(swapping, low, high)
    choices.cubes[swapping, slot] = 0
    games.choose(np.repeat(rows, 2), choices)


def _buy_die(games: Games) -> None:
    """One die from the bag is on offer each turn."""
    price = games.rng.choice(PRICES, len(games.ids))
    able = games.consoles.goods[games.active, Gain.TOKENS] >= price
    rows = np.repeat(games.active[able], 2)
    choices = games.consoles.take(rows, board=False)
    choices.goods[::2, Gain.TOKENS] -= price[able]
    choices.plutonium[::2] += games.rng.choice(_BAG, able.sum())
    games.choose(rows, choices)


def _shop(games: Games, rows: Ints, means: Gain) -> None:
    """Get a card or none: with a claim, an extra buy, income, or as the turn's purchase with `CREDITS`."""
    consoles, cards = games.consoles, games.cards
    on_sale = games.on_sale[rows // games.players]
    counter = Gain.INCOME if means is Gain.INCOME else Gain.CREDITS
    claim = Gain.CLAIM_1 <= means <= Gain.CLAIM_3
    price, sectors = cards.cost[on_sale] * (not claim), cards.sector[on_sale]
    possible = (on_sale > 0) & ((sectors == SECTOR_13) == (means is Gain.INCOME))
    if claim:
        possible &= cards.level[on_sale] == means - Gain.CLAIM_1 + 1
    if means is Gain.BUY_INTO:
        sectors = np.where(
            cards.is_colony[on_sale], SECTORS[-1], 7 + games.rng.integers(2, size=sectors.shape)
        )
    possible &= (price <= consoles.goods[rows, counter, None]) & ~games.closed[rows[:, None], sectors]

    index, place = np.nonzero(possible)
    cubes = means is Gain.CREDITS and games.mode in PRIZES
    owners, each = np.concatenate([rows[index], rows, rows[: len(rows) * cubes]]), np.arange(len(index))
    choices = consoles.take(owners)
    choices.station(each, on_sale[index, place], sectors[index, place], cards)
    choices.goods[each, counter] -= price[index, place]
    choices.goods[each, Gain.TOKENS] += games.tokens[rows[index] // games.players, place]
    if cubes:  # with the change that a card would lose, or one in place of a card
        for buying in (each, each, each, np.arange(len(owners) - len(rows), len(owners))):
            _buy_cube(choices, buying)
    if means is Gain.CREDITS:
        choices.goods[each, Gain.CREDITS] = 0
        choices.goods[:, Gain.CREDITS] = choices.goods[:, : Gain.VP].max(axis=1)
    chosen = games.choose(owners, choices)
    sold = chosen[chosen < len(index)]
    _refill(games, owners[sold] // games.players, place[sold])


def _buy_cube(choices: Consoles, rows: Ints) -> None:
    price = np.array([0, *CUBE_COSTS, np.inf])[choices.forecast[rows].astype(int)]
    able = price <= choices.goods[rows, Gain.CREDITS]
    choices.goods[rows[able], Gain.CREDITS] -= price[able]
    choices.forecast[rows[able]] += 1


def _refill(games: Games, sold_in: Ints, place: Ints) -> None:
    games.on_sale[sold_in, place] = games.tokens[sold_in, place] = 0
    sold_in, place = sold_in[place < SHIPYARD], place[place < SHIPYARD]
    games.on_sale[sold_in, place] = games.draw(sold_in, place // ROW + 1)
