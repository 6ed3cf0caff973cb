"""Cards, rewards and dice as icons.

Every phone redraws a whole console after every command, so the markup is cached for each language.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, wraps
from typing import ParamSpec, cast

from markupsafe import Markup

from companion.games.messages import Message, say
from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.cards.effects import FIGURES, GOODS, Effect, Effects
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.dice import BLANK, BLUE, CLEAR, PATROL, PlutoniumDie, PlutoniumKind
from companion.games.space_base.views.payouts import Payout
from companion.games.space_base.views.types import HeldCard
from web.games.pages import DieLook
from web.languages import language, translate
from web.markup import icon

Arguments = ParamSpec("Arguments")

COUNTERS = {
    "credits": say("Credits"),
    "income": say("Income"),
    "vp": say("VP"),
    "tokens": say("Tokens"),
}
_GLYPH = Markup('<span class="fx fx--{}" role="img" aria-label="{}">{}{}</span>')
_FIGURE_TEXT = {
    (): "",
    ("amount",): "{amount}",
    ("amount", "level"): "{amount}×L{level}",
    ("low", "high"): "{low}–{high}",
}
_GREEN_ICONS = {"right": "right", "left-right": "either"}


def _cached_by_language(draw: Callable[Arguments, Markup]) -> Callable[Arguments, Markup]:
    @lru_cache(maxsize=2048)
    def remembered(_language: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Markup:
        return draw(*args, **kwargs)

    @wraps(draw)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Markup:
        return remembered(language(), *cast(tuple[Hashable, ...], args), **cast(dict[str, Hashable], kwargs))

    return cached


def symbol(name: str) -> Markup:
    return icon(f"space_base:{name}")


@_cached_by_language
def labelled(counter: str) -> Markup:
    """A counter's icon, which a screen reader names."""
    return Markup('<span role="img" aria-label="{}">{}</span>').format(
        translate(COUNTERS[counter]), symbol(counter)
    )


@_cached_by_language
def effects(shown: Effects) -> Markup:
    return Markup().join(_glyph(each.icon, words.effect(each), _figures(each)) for each in shown)


@_cached_by_language
def goods(amounts: Goods, signed: bool = False) -> Markup:
    """Each counter that is not zero."""
    return Markup().join(
        _glyph(name, words.goods(Goods(**{name: amount})), f"{amount:+}" if signed else str(amount))
        for name, amount in amounts._asdict().items()
        if amount
    )


@_cached_by_language
def squares(count: int, cubes: int, linked: bool) -> Markup:
    label = say("%(cubes)s of %(count)s charged", cubes=cubes, count=count)
    boxes = Markup('<i class="full"></i>') * cubes + Markup("<i></i>") * (count - cubes)
    frame = Markup('<span class="squares{}" role="img" aria-label="{}">{}</span>')
    return frame.format(" squares--linked" if linked else "", translate(label), boxes)


@_cached_by_language
def side(card: Card, deployed: bool) -> Markup:
    """One side as it is printed. A screen reader gets it as one sentence."""
    printed = card.side(deployed=deployed)
    parts = [effects(printed.rewards + printed.once + printed.ongoing)]
    if hard := printed.hard_way:
        parts.append(_boxed("hard", "{}+{}".format(*hard.dice), hard.effects))
    if ability := printed.ability:
        counts = "/".join(map(str, ability.squares)) if len(ability.squares) > 1 else ""
        cost = counts + squares(min(ability.squares), 0, ability.linked)
        parts.append(_boxed(ability.colour, cost, ability.effects))
    frame = Markup('<span class="side side--{}" role="img" aria-label="{}">{}</span>')
    where = "deployed" if deployed else "station" if card.is_ship else card.kind
    return frame.format(where, translate(words.side(printed)), Markup().join(parts) or "–")


def payout(paid: Payout) -> Markup:
    return _payout(
        paid.goods,
        tuple((paid.cards[card], change) for card, change in paid.charges.items()),
        paid.errands,
        paid.sector_13,
    )


@_cached_by_language
def _payout(amounts: Goods, cubes: tuple[tuple[Card, int], ...], errands: Effects, prizes: int) -> Markup:
    charges = [
        _glyph("place-charge", say("Charge on %(card)s", card=card.short_name), f"+{change}")
        for card, change in cubes
        if change > 0
    ]
    tag = Markup('<span class="fx fx--cube tag">{}{}</span>').format(
        translate(say("Sector %(number)s", number=SECTOR_13)), f" ×{prizes}" if prizes > 1 else ""
    )
    return goods(amounts, True) + Markup().join(charges) + effects(errands) + (tag if prizes else "")


def pile(held: Iterable[HeldCard]) -> Markup:
    """What some cards in one sector pay together, and the charges that they hold."""
    return _pile(
        tuple((each.card, each.deployed, each.squares, each.cubes, each.linked) for each in held if each)
    )


@_cached_by_language
def _pile(cards: tuple[tuple[Card, bool, int, int, bool], ...]) -> Markup:
    rewards: Effects = ()
    parts = []
    for card, deployed, count, cubes, linked in cards:
        printed = card.side(deployed=deployed)
        rewards += printed.rewards + printed.ongoing
        if card.kind == "colony":
            parts.append(_glyph("colony", say("Colony"), ""))
        if printed.ability:
            charged = effects(printed.ability.effects[-1:]) + squares(count, cubes, linked)
            parts.append(Markup('<span class="charged">{}</span>').format(charged))
        if card.missing:
            parts.append(_glyph("unknown", say("Figures missing"), ""))
    others = tuple(effect for effect in rewards if effect.icon not in GOODS)
    return goods(Goods.of(rewards)) + effects(others) + Markup().join(parts)


@lru_cache(maxsize=256)
def die_look(kind: str, face: str) -> DieLook:
    if face == "?":
        return DieLook(say("Unread die"))
    if kind in (BLUE, CLEAR):
        label = say("Blue %(face)s", face=face) if kind == BLUE else say("Clear %(face)s", face=face)
        return DieLook(label, icon="space_base:rocket" if face == "1" else None)
    if face == BLANK:
        return DieLook(say("Patrol die: blank") if kind == PATROL else say("Blank die"))
    if kind == PATROL:
        return DieLook(say("Patrol die: ship"), icon="space_base:tokens")
    die = PlutoniumDie(cast(PlutoniumKind, kind), face)
    if die.green:
        return DieLook(words.die(die), icon=f"space_base:{_GREEN_ICONS[die.green]}")
    (effect,) = die.effects
    return DieLook(words.die(die), icon=f"space_base:{effect.icon}", text=_figures(effect))


def _figures(effect: Effect) -> str:
    return _FIGURE_TEXT[FIGURES[effect.icon]].format_map(vars(effect))


def _glyph(name: str, label: Message, figures: str) -> Markup:
    return _GLYPH.format(name, translate(label), figures, symbol(name))


def _boxed(colour: str, condition: str, shown: Effects) -> Markup:
    frame = Markup('<span class="boxed boxed--{}"><b>{}</b>{}</span>')
    return frame.format(colour, condition, effects(shown))
