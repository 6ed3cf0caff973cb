"""The ids of dice requests, tasks and receipts. Each begins with the turn that gave rise to it."""

import re
from enum import StrEnum
from typing import NamedTuple, Self

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.effects import Icon


class Purpose(StrEnum):
    ROLL = "roll"
    REROLL = "reroll"
    PLUTONIUM = "plutonium"
    OWN_ROLL = "own-roll"
    BONUS_ROLL = "bonus-roll"


_TURN = re.compile(r"([0-9]{1,6}):")
_REQUEST = re.compile(
    rf"{_TURN.pattern}({'|'.join(Purpose)})(?:(?<=-roll):([0-9]{{1,2}}))?(?::([0-9]{{1,6}}))?"
)
_TASK = re.compile(rf"{_TURN.pattern}({'|'.join(Icon)}):([0-9]{{1,2}}):([0-9]{{1,6}})")


class RequestId(NamedTuple):
    """What some dice are thrown for. The table and the log hold it as text, such as `8:reroll:1`."""

    turn: int
    purpose: Purpose
    seat: int | None = None
    """Who makes a bonus roll or a roll of their own."""
    number: int | None = None
    """Counts rerolls, throws of Plutonium and a seat's bonus rolls within the turn."""

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _REQUEST.fullmatch(text)):
            raise RefusalError(say("The game is not waiting for those dice."))
        turn, purpose, seat, number = match.groups()
        return cls(int(turn), Purpose(purpose), int(seat) if seat else None, int(number) if number else None)

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part is not None)


class TaskId(NamedTuple):
    """A bonus roll's task has the same text as its request."""

    turn: int
    icon: Icon
    seat: int
    number: int

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _TASK.fullmatch(text)):
            raise RefusalError(say("That has been settled already."))
        turn, icon, seat, number = match.groups()
        return cls(int(turn), Icon(icon), int(seat), int(number))

    def __str__(self) -> str:
        return ":".join(map(str, self))


def turn_of(any_id: str) -> int | None:
    match = _TURN.match(any_id)
    return int(match[1]) if match else None


def in_turn(any_id: str, turn: int) -> str:
    """The same thing's id in another turn."""
    return _TURN.sub(f"{turn}:", any_id, count=1)
