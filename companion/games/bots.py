"""Whole games played by bots."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from companion.games.commands import Command
from companion.games.rules import AnyRules, Bot


class DeadEndError(RuntimeError):
    """The game is not over, and nobody can do anything."""


def next_commands(rules: AnyRules, bot: Bot[Any], state: Any) -> Sequence[Command]:
    """The first seat's move, or else the dice."""
    for seat in range(len(rules.names)):
        if move := bot.move(state, seat):
            return [move]
    if rolls := bot.throw(state):
        return rolls
    raise DeadEndError(f"Nobody can act on turn {rules.status(state).turn}.")


def play_out(rules: AnyRules, rng: Random) -> Iterator[tuple[Command, Any]]:
    """Each command of a game, with the state after it."""
    bot, state = rules.bot(rng), rules.start()
    while not rules.status(state).over:
        for command in next_commands(rules, bot, state):
            state = rules.apply(state, command).state
            yield command, state
            if rules.status(state).over:
                break
