"""One side of a card. It is built from fields or from notation, and always stored as notation."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_serializer, model_validator

from companion.games.messages import say
from companion.games.model import Model
from companion.games.space_base.cards.effects import (
    ALLOCATING,
    ARROWS,
    FOLLOW_UPS,
    GOODS,
    ICONS_FOR,
    Effect,
    Effects,
    Icon,
)
from companion.games.space_base.cards.goods import Goods

Pips = Annotated[int, Field(ge=1, le=6)]
Colour = Literal["blue", "red", "green", "ongoing"]

_ABILITY = re.compile(r"\[\s*([0-9]+(?:\s*/\s*[0-9]+)*)\s*(l?)\s+([a-z]+)\s*:([^\[\]]*)\]")
_PREFIXED = re.compile(r"(once|ongoing|hard([1-6])\+([1-6])):(.+)")
_SQUARES_COLUMN = {2: 0, 3: 1, 4: 2, 5: 2, 6: 3, 7: 3}


class Ability(Model):
    """What a card's charge squares pay for."""

    squares: tuple[Annotated[int, Field(ge=1, le=9)], ...] = Field(min_length=1, max_length=4)
    """With 2, 3, 4-5 and 6-7 players. The last figure also stands for any that are left out."""
    linked: bool = False
    colour: Colour
    """Usable on one's own turn, on others' or on any; or in force for as long as it is fully charged."""
    effects: Effects = Field(min_length=1, max_length=6)

    @model_validator(mode="after")
    def _check_effects(self) -> Self:
        _check_icons(self.effects, "ongoing" if self.colour == "ongoing" else "ability")
        timed = [effect for effect in self.effects if effect.icon in (*ALLOCATING, Icon.SET_DIE, Icon.REROLL)]
        if len(timed) > 1 and self.colour != "ongoing":
            raise ValueError(say("One ability can change the dice in only one way."))
        if self.allocating and any(effect.icon not in (*ALLOCATING, *GOODS) for effect in self.effects):
            raise ValueError(say("That icon can share its ability only with credits, income, VP and tokens."))
        return self

    @property
    def allocating(self) -> Icon | None:
        return next((effect.icon for effect in self.effects if effect.icon in ALLOCATING), None)

    def has(self, icon: Icon) -> bool:
        return any(effect.icon is icon for effect in self.effects)

    def capacity(self, players: int) -> int:
        return self.squares[min(_SQUARES_COLUMN[players], len(self.squares) - 1)]

    def price(self, players: int) -> int:
        """The cubes that one use takes."""
        return self.capacity(players) if self.linked or self.colour == "ongoing" else 1

    def works(self, *, own_turn: bool) -> bool:
        return self.colour in ("green", "blue" if own_turn else "red")

    def __str__(self) -> str:
        squares = "/".join(map(str, self.squares)) + ("L" if self.linked else "")
        return f"[{squares} {self.colour}: {' '.join(map(str, self.effects))}]"


class HardWay(Model):
    """A reward for one exact roll."""

    dice: tuple[Pips, Pips]
    effects: Effects = Field(min_length=1, max_length=4)


class Side(Model):
    """It caches what every roll asks of it, so build a new one where other models would use `replace`."""

    rewards: Effects = Field(default=(), max_length=8)
    ability: Ability | None = None
    once: Effects = Field(default=(), max_length=6)
    """Resolved when the card is bought."""
    ongoing: Effects = Field(default=(), max_length=4)
    hard_way: HardWay | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_notation(cls, value: object) -> object:
        return dict(_parse(value)) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_effects(self) -> Self:
        _check_icons(self.rewards, "rewards")
        _check_icons(self.once, "once")
        _check_icons(self.ongoing, "ongoing")
        _check_icons(self.hard_way.effects if self.hard_way else (), "hard_way")
        return self

    @cached_property
    def effects(self) -> Effects:
        """Every effect, in whichever part."""
        extra = (part.effects for part in (self.ability, self.hard_way) if part)
        return sum(extra, self.rewards + self.once + self.ongoing)

    @cached_property
    def icons(self) -> frozenset[Icon]:
        return frozenset(effect.icon for effect in self.effects)

    @cached_property
    def goods(self) -> Goods:
        return Goods.of(self.rewards)

    @cached_property
    def arrows(self) -> tuple[Icon, ...]:
        return tuple(effect.icon for effect in self.rewards if effect.icon in ARROWS)

    @cached_property
    def follow_ups(self) -> Effects:
        return tuple(effect for effect in self.rewards if effect.icon in FOLLOW_UPS)

    @model_serializer
    def __str__(self) -> str:
        words = [str(effect) for effect in self.rewards]
        words += [f"once:{effect}" for effect in self.once]
        words += [f"ongoing:{effect}" for effect in self.ongoing]
        if hard := self.hard_way:
            words += [f"hard{hard.dice[0]}+{hard.dice[1]}:{effect}" for effect in hard.effects]
        return " ".join([*words, str(self.ability)] if self.ability else words)


def _check_icons(effects: Effects, part: str) -> None:
    for effect in effects:
        if effect.icon not in ICONS_FOR[part]:
            raise ValueError(say("%(effect)s cannot go in that part of a card.", effect=str(effect)))


@lru_cache(maxsize=1024)
def _parse(notation: str) -> dict[str, Any]:
    text = notation.lower()
    fields: dict[str, Any] = defaultdict(list)
    if match := _ABILITY.search(text):
        squares, linked, colour, effects = match.groups()
        fields["ability"] = {
            "squares": [int(figure) for figure in squares.split("/")],
            "linked": bool(linked),
            "colour": colour,
            "effects": [Effect.parse(word) for word in effects.split()],
        }
        text = text.replace(match.group(), " ", 1)
    if "[" in text or "]" in text:
        raise ValueError(say("A side has at most one ability, written like [2L green: shift+1]."))
    for word in re.sub(r":\s+", ":", text).split():
        _add_word(fields, word)
    return fields


def _add_word(fields: dict[str, Any], word: str) -> None:
    match = _PREFIXED.fullmatch(word)
    if not match:
        fields["rewards"].append(Effect.parse(word))
    elif not match[2]:
        fields[match[1]].append(Effect.parse(match[4]))
    else:
        dice = (int(match[2]), int(match[3]))
        if fields.setdefault("hard_way", {"dice": dice, "effects": []})["dice"] != dice:
            raise ValueError(say("A side has at most one exact roll."))
        fields["hard_way"]["effects"].append(Effect.parse(match[4]))
