"""Whole games played by bots."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from companion.games.commands import Command
from companion.games.rules import AnyRules, Bot


class DeadEndError(RuntimeError):
    """The game is not over, and nobody can do anything."""


def practice_rules(rules_type: type[AnyRules], variant: str, players: int, rng: Random) -> AnyRules:
    setup = rules_type.practice(variant, [f"Seat {seat + 1}" for seat in range(players)], rng)
    return rules_type(rules_type.build_config(setup, rules_type.library_type()))


def next_commands(rules: AnyRules, bot: Bot[Any], state: Any) -> Sequence[Command]:
    """The first seat's move, or else the dice."""
    for seat in range(len(rules.names)):
        if move := bot.move(state, seat):
            return [move]
    if rolls := bot.throw(state):
        return rolls
    raise DeadEndError(f"Nobody can act on turn {rules.status(state).turn}.")


def play_out(rules: AnyRules, rng: Random, levels: Sequence[str] = ()) -> Iterator[tuple[Command, Any]]:
    """Each command of a game, with the state after it."""
    bot, state = rules.bot_at(rng, levels) if levels else rules.bot(rng), rules.start()
    while not rules.status(state).over:
        for command in next_commands(rules, bot, state):
            state = rules.apply(state, command).state
            yield command, state
            if rules.status(state).over:
                break
