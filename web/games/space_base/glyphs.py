"""Cards, rewards and dice as icons. Each depends on its arguments and the language alone."""

from collections.abc import Iterable, Mapping
from typing import cast

from markupsafe import Markup, escape

from companion.games.messages import Message, say, say_count
from companion.games.space_base.cards.card import SECTOR_13, Card
from companion.games.space_base.cards.effects import FIGURES, GOODS, Effect, Effects
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.dice import BLANK, BLUE, CLEAR, PATROL, PlutoniumDie, PlutoniumKind
from companion.games.space_base.views.payouts import Payout
from companion.games.space_base.views.types import HeldCard, SectorView
from web.languages import cached_by_language, translate
from web.markup import DieLook, die_face, icon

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
    ("amount", "level"): "{amount}×{level}",
    ("low", "high"): "{low}–{high}",
}
_GREEN_ICONS = {"right": "right", "left-right": "either"}


def symbol(name: str) -> Markup:
    return icon(f"space_base:{name}")


@cached_by_language
def labelled(counter: str) -> Markup:
    """A counter's icon, which a screen reader names."""
    return Markup('<span role="img" aria-label="{}">{}</span>').format(
        translate(COUNTERS[counter]), symbol(counter)
    )


@cached_by_language
def level(number: int) -> Markup:
    return escape(translate(say("L%(level)s", level=number)))


@cached_by_language
def token(counter: str, amount: int) -> Markup:
    """A coin, a planet, a rocket or a patrol token, with its numeral inside."""
    label = f"{amount} {translate(COUNTERS[counter])}"
    frame = Markup('<b class="token fx--{}{}" role="img" aria-label="{}">{}</b>')
    return frame.format(counter, " token--long" if len(str(amount)) > 1 else "", label, amount)


def purse(held: Goods, counters: Iterable[str]) -> Markup:
    return Markup("".join([_held(name, getattr(held, name)) for name in counters]))


@cached_by_language
def _held(name: str, amount: int) -> Markup:
    return Markup('<span data-counter="{}">{}</span>').format(name, token(name, amount))


def amounts(total: Mapping[str, int]) -> Markup:
    """What a turn has paid."""
    return Markup("".join([_amount(name, amount) for name, amount in total.items()]))


@cached_by_language
def _amount(name: str, amount: int) -> Markup:
    frame = Markup(
        '<b class="amount fx--{0}" data-gain="{0}">{1}{2}<small aria-hidden="true"> {3}</small></b>'
    )
    return frame.format(name, "+" if amount > 0 else "−", token(name, abs(amount)), translate(COUNTERS[name]))


@cached_by_language
def effects(shown: Effects) -> Markup:
    return Markup().join(
        token(each.icon.value, each.amount)
        if each.icon in GOODS
        else _glyph(each.icon, words.effect(each), _figures(each))
        for each in shown
    )


@cached_by_language
def goods(amounts: Goods) -> Markup:
    """Each counter that is not zero."""
    return Markup().join(token(name, amount) for name, amount in amounts._asdict().items() if amount)


@cached_by_language
def squares(count: int, cubes: int, linked: bool) -> Markup:
    label = say("%(cubes)s of %(count)s charged", cubes=cubes, count=count)
    boxes = Markup('<i class="full"></i>') * cubes + Markup("<i></i>") * (count - cubes)
    frame = Markup('<span class="squares{}" role="img" aria-label="{}">{}</span>')
    return frame.format(" squares--linked" if linked else "", translate(label), boxes)


@cached_by_language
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
    blank = "?" if "station" in card.missing else "–"
    where = "deployed" if deployed else "station" if card.is_ship else card.kind
    return frame.format(where, translate(words.side(printed)), Markup().join(parts) or blank)


def payout(paid: Payout) -> Markup:
    charges = sum(change for change in paid.charges.values() if change > 0)
    return _payout(paid.goods, charges, paid.follow_ups, paid.sector_13)


@cached_by_language
def _payout(amounts: Goods, charges: int, follow_ups: Effects, prizes: int) -> Markup:
    label = say_count("%(num)s charge", "%(num)s charges", charges)
    charged = _glyph("place-charge", label, f"+{charges}") if charges else ""
    tag = Markup('<span class="tag">{}{}</span>').format(
        translate(say("Sector %(number)s", number=SECTOR_13)), f" ×{prizes}" if prizes > 1 else ""
    )
    return goods(amounts) + charged + effects(follow_ups) + (tag if prizes else "")


@cached_by_language
def sector(shown: SectorView) -> Markup:
    """The deployed ships' red boxes, over the stationed card."""
    card = shown.station and shown.station.card
    look = "overrun" if shown.overrun else "none" if not card else card.level if card.is_ship else card.kind
    hull = Markup('<span class="hull ship--{}"><b class="sector__number">{}</b></span>').format(
        look, shown.number
    )
    deployed = _box("deployed", say("Deployed"), pile(shown.deployed)) if shown.deployed else Markup()
    if shown.overrun:
        face_down = Markup("<span>{}{}</span>").format(symbol("overrun"), level(shown.overrun))
        return hull + deployed + _box("station", say("Overrun"), face_down)
    kind = "colony" if look == "colony" else "station"
    return hull + deployed + _box(kind, say("Station"), pile(filter(None, [shown.station])))


def _box(kind: str, label: Message, inside: Markup) -> Markup:
    """The more icons it holds, the smaller the page draws them."""
    crowd = min(inside.count('role="img"'), 7)
    frame = Markup('<span class="box box--{} box--{}" role="group" aria-label="{}">{}</span>')
    return frame.format(kind, crowd, translate(label), inside)


def die(shown: tuple[str, str]) -> Markup:
    """By its kind and face."""
    return die_face(die_look, *shown)


@cached_by_language
def owned(dice: tuple[PlutoniumDie, ...]) -> Markup:
    """A seat's Plutonium, by colour alone."""
    frame = Markup('<span class="owned" role="img" aria-label="{}: {}">{}</span>')
    chips = Markup().join(Markup('<i class="die--{}"></i>').format(each.kind) for each in sorted(dice))
    return frame.format(translate(say("Plutonium")), len(dice), chips) if dice else Markup()


def pile(held: Iterable[HeldCard]) -> Markup:
    """What some cards in one sector pay together, and the charges that they hold."""
    rewards: Effects = ()
    parts = []
    for each in held:
        card, printed = each.card, each.card.side(deployed=each.deployed)
        rewards += printed.rewards + printed.ongoing
        if card.kind == "colony":
            parts.append(goods(Goods.of(printed.once)) or _glyph("colony", say("Colony"), ""))
        if printed.ability:
            charged = effects(printed.ability.effects[-1:]) + squares(each.squares, each.cubes, each.linked)
            parts.append(Markup('<span class="charged">{}</span>').format(charged))
        if card.missing:
            parts.append(_glyph("unknown", say("Figures missing"), ""))
    others = tuple(effect for effect in rewards if effect.icon not in GOODS)
    return goods(Goods.of(rewards)) + effects(others) + Markup().join(parts)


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
    shown = PlutoniumDie(cast(PlutoniumKind, kind), face)
    if shown.green:
        return DieLook(words.die(shown), icon=f"space_base:{_GREEN_ICONS[shown.green]}")
    (effect,) = shown.effects
    if effect.icon in GOODS:
        return DieLook(words.die(shown), text=_figures(effect), style=f"fx--{effect.icon}")
    return DieLook(words.die(shown), icon=f"space_base:{effect.icon}", text=_figures(effect))


def _figures(effect: Effect) -> str:
    return _FIGURE_TEXT[FIGURES[effect.icon]].format_map(vars(effect) | {"level": level(effect.level)})


def _glyph(name: str, label: Message, figures: str) -> Markup:
    return _GLYPH.format(name, translate(label), figures, symbol(name))


def _boxed(colour: str, condition: str, shown: Effects) -> Markup:
    frame = Markup('<span class="boxed boxed--{}"><b>{}</b>{}</span>')
    return frame.format(colour, condition, effects(shown))
