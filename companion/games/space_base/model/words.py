"""What things are called, for logs, labels and screen readers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from companion.games.messages import Message, say, say_count
from companion.games.space_base.cards.card import Card, Cards
from companion.games.space_base.cards.effects import Effect, Icon
from companion.games.space_base.cards.goods import Counter, Goods, Preference
from companion.games.space_base.cards.side import Ability, Side
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.dice import Green, PlutoniumDie
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.saga import Mode, Rule

_ICONS = {
    Icon.CREDITS: say("credits"),
    Icon.INCOME: say("income"),
    Icon.VP: say("VP"),
    Icon.TOKENS: say("patrol tokens"),
    Icon.BONUS_ROLL: say("a bonus roll"),
    Icon.CLAIM: say("claim ships"),
    Icon.BUY: say("extra buys"),
    Icon.BUY_INTO: say("an extra buy into a chosen sector"),
    Icon.SEARCH: say("take a ship with an arrow from the level 1 or 2 deck"),
    Icon.PLACE_CHARGE: say("place a charge"),
    Icon.MOVE_CHARGE: say("move a charge"),
    Icon.EXCHANGE: say("change places with another ship"),
    Icon.SWAP_SIDES: say("swap a stationed ship with a deployed one"),
    Icon.DEPLOY_ANY: say("deploy any ships"),
    Icon.MOVE_DEPLOYED: say("everyone may move one sector's deployed ships to the right"),
    Icon.SWAP: say("swap two sectors"),
    Icon.OTHERS_LOSE: say("the others lose VP"),
    Icon.WIN: say("win the game"),
    Icon.LEFT: say("arrow left"),
    Icon.RIGHT: say("arrow right"),
    Icon.EITHER: say("arrow left or right"),
    Icon.UP: say("arrow up"),
    Icon.DOWN: say("arrow down"),
    Icon.UP_RIGHT: say("arrow up and right"),
    Icon.DOWN_RIGHT: say("arrow down and right"),
    Icon.SHIFT: say("shift the sum by +1"),
    Icon.SHIFT_FAR: say("shift the sum by +1 or +2"),
    Icon.SHIFT_EITHER: say("shift the sum by 1 either way"),
    Icon.MODIFY_DIE: say("modify a die"),
    Icon.DOUBLE: say("double a sector"),
    Icon.SET_DIE: say("set a die"),
    Icon.REROLL: say("reroll"),
    Icon.DOUBLE_BONUS: say("bonus rolls pay double"),
    Icon.OWN_ROLL: say("a roll of your own each turn"),
    Icon.PROLONG: say("the game goes on from 39 VP, once"),
    Icon.MANUAL: say("settle by hand"),
}
_MODES = {
    Mode.BASE: say("Base game"),
    Mode.SAGA: say("Saga game"),
    Mode.SHROOM_DOOM: say("Shroom Doom"),
    Mode.TERRA_PROXIMA: say("Terra Proxima module"),
}
_RULES = {
    Rule.HAND: say("Buying from your hand"),
    Rule.PATROL: say("Patrol die"),
    Rule.PLUTONIUM: say("Shy Plutonium"),
    Rule.SAGA_1_DICE: say("Saga 1's red and pink dice"),
    Rule.BONUS_ROLLS: say("Ships with bonus rolls"),
    Rule.DIRECTIONAL_ARROWS: say("Ships with up, down and diagonal arrows"),
    Rule.MODIFY_DIE: say("Ships with Modify Die"),
    Rule.ALIEN_COLONIES: say("Alien colonies"),
    Rule.CHARGED_ONGOING: say("Ships with charged ongoing rewards"),
    Rule.GREEN_DICE: say("Green dice"),
    Rule.SECTOR_13: say("Sector 13 and forecasts"),
    Rule.NEUROMYCELIA: say("Neuromycelia"),
    Rule.UPGRADES: say("Upgrades"),
}
_COLOURS = {
    "blue": say("on your turn"),
    "red": say("on others' turns"),
    "green": say("on any turn"),
    "ongoing": say("while full"),
}
_DIE_KINDS = {"orange": say("orange"), "red": say("red"), "pink": say("pink"), "green": say("green")}
_GREENS = {"right": say("shift right"), "left-right": say("shift left or right")}
NOTHING = say("nothing")
_NOWHERE: Mapping[str, Spot] = {}


def listed(items: Iterable[str | Message]) -> Message:
    parts = tuple(items)
    return say("%(list)s", list=parts) if parts else NOTHING


def icon(shown: Icon) -> Message:
    return _ICONS[shown]


def mode(played: Mode) -> Message:
    return _MODES[played]


def rule(switched: Rule) -> Message:
    return _RULES[switched]


def counter(name: Counter) -> Message:
    return _ICONS[Icon(name)]


def preference(taste: Preference) -> Message:
    return say("a balance") if taste == "balanced" else counter(taste)


@lru_cache(maxsize=256)
def gains(amounts: Goods) -> tuple[Message, ...]:
    """Each counter that changes, with its sign."""
    credits, income, vp, tokens = amounts
    parts = [
        credits
        and say_count("%(amount)s credit", "%(amount)s credits", abs(credits), amount=format(credits, "+")),
        income and say("%(amount)s income", amount=format(income, "+")),
        vp and say("%(amount)s VP", amount=format(vp, "+")),
        tokens
        and say_count(
            "%(amount)s patrol token", "%(amount)s patrol tokens", abs(tokens), amount=format(tokens, "+")
        ),
    ]
    return tuple(part for part in parts if isinstance(part, Message))


@lru_cache(maxsize=128)
def goods(amounts: Goods) -> Message:
    return listed(gains(amounts))


@lru_cache(maxsize=128)
def effect(shown: Effect) -> Message:
    match shown.icon:
        case Icon.CREDITS | Icon.INCOME | Icon.VP | Icon.TOKENS:
            return gains(Goods.of([shown]))[0]
        case Icon.CLAIM:
            return say_count(
                "claim a level %(level)s ship",
                "claim %(num)s level %(level)s ships",
                shown.amount,
                level=shown.level,
            )
        case Icon.BUY:
            return say_count("an extra buy", "%(num)s extra buys", shown.amount)
        case Icon.BUY_INTO:
            return say("an extra buy into a sector from %(low)s to %(high)s", low=shown.low, high=shown.high)
        case Icon.SWAP:
            return say("swap sectors %(low)s and %(high)s", low=shown.low, high=shown.high)
        case Icon.OTHERS_LOSE:
            return say("the others lose %(amount)s VP", amount=shown.amount)
    return _ICONS[shown.icon]


def effects(shown: Iterable[Effect]) -> Message:
    return listed(map(effect, shown))


def side(shown: Side) -> Message:
    parts = [effect(reward) for reward in shown.rewards]
    if shown.once:
        parts.append(say("when bought: %(effects)s", effects=effects(shown.once)))
    if shown.ongoing:
        parts.append(say("ongoing: %(effects)s", effects=effects(shown.ongoing)))
    if hard := shown.hard_way:
        low, high = hard.dice
        parts.append(
            say("on %(low)s and %(high)s: %(effects)s", low=low, high=high, effects=effects(hard.effects))
        )
    return listed([*parts, _ability(shown.ability)] if shown.ability else parts)


def _ability(shown: Ability) -> Message:
    count = "/".join(map(str, shown.squares))
    squares = (
        say("%(count)s linked squares", count=count)
        if shown.linked
        else say_count("%(count)s square", "%(count)s squares", max(shown.squares), count=count)
    )
    return say(
        "%(squares)s, %(when)s: %(effects)s",
        squares=squares,
        when=_COLOURS[shown.colour],
        effects=effects(shown.effects),
    )


def card(shown: Card) -> str | Message:
    """Starting ships have other names in each player's set."""
    if shown.kind == "start" and shown.sector:
        return say("the starting ship of sector %(sector)s", sector=shown.sector)
    return say("an unknown card") if shown.unknown else shown.short_name


def held(shown: Card, spot: Spot | None, *, with_reward: bool = True) -> str | Message:
    """A card as its owner can find it. All that shows of a deployed ship is its reward."""
    if spot is None or not spot.deployed:
        return card(shown)
    printed = shown.deployed
    if not (with_reward and printed.effects):
        return say("the ship deployed in %(sector)s", sector=spot.sector)
    reward = effects(printed.ability.effects if printed.ability else printed.effects)
    return say("the ship deployed in %(sector)s (%(reward)s)", sector=spot.sector, reward=reward)


def green(face: Green) -> Message:
    return say("a green die (%(face)s)", face=_GREENS[face])


@lru_cache(maxsize=128)
def die(shown: PlutoniumDie) -> Message:
    face = _GREENS[shown.green] if shown.green else effects(shown.effects)
    return say("%(kind)s die: %(face)s", kind=_DIE_KINDS[shown.kind], face=face)


def numbers(values: Sequence[int]) -> Message:
    return listed(map(str, values))


@lru_cache(maxsize=128)
def allocation(taken: Allocation) -> Message:
    first, *others = taken.allocated
    title = (
        say("Separately: %(first)s and %(second)s", first=first, second=others[0])
        if others
        else say("Sum: %(sector)s", sector=first)
    )
    if doubled := [leg.sector for leg in taken.legs[len(taken.allocated) :]]:
        title = say("%(way)s, doubling %(sectors)s", way=title, sectors=numbers(doubled))
    return say("%(way)s, from your own roll", way=title) if taken.own_dice else title


def roll(taken: Allocation, *, bonus: bool) -> Message:
    return say("Bonus roll. %(way)s", way=allocation(taken)) if bonus else allocation(taken)


def prize(*, forecast: bool) -> Message:
    return say("Sector 13, by forecast") if forecast else say("Sector 13")


def charges(changes: Mapping[str, int], cards: Cards, spots: Mapping[str, Spot] = _NOWHERE) -> list[Message]:
    """Those gained."""
    return [
        say_count(
            "a charge on %(card)s", "%(num)s charges on %(card)s", change, card=held(cards[on], spots.get(on))
        )
        for on, change in changes.items()
        if change > 0
    ]


def spending(
    taken: Allocation, cards: Cards, spots: Mapping[str, Spot], *, briefly: bool = False
) -> Message | None:
    dice = [*map(green, taken.green)]
    charged = [held(cards[used], spots.get(used)) for used in taken.cards]
    if briefly and dice:
        dice = [say_count("a green die", "%(num)s green dice", len(dice))]
    if briefly and charged:
        sectors = numbers([spots[used].sector for used in taken.cards if used in spots])
        charged = [
            say_count("a charge in %(sectors)s", "charges in %(sectors)s", len(charged), sectors=sectors)
        ]
    return say("uses %(means)s", means=(*charged, *dice)) if charged or dice else None


def patrol_spot(level: int, column: int) -> Message:
    return say(
        "A patrol token goes on level %(level)s, card %(column)s from the left.", level=level, column=column
    )


def victory(names: tuple[str, ...]) -> Message:
    return say_count("%(names)s wins.", "%(names)s share the win.", len(names), names=names)
