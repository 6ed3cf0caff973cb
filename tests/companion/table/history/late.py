"""One game's commands, given again with the answers held back."""

from contextlib import suppress
from random import Random

from companion.games.bots import next_commands
from companion.games.commands import Roll
from companion.games.messages import RefusalError
from companion.table.table import Table
from tests.companion.games.space_base.monkey import buttons
from tests.companion.table.history.careless import ANYONE, is_answer, start

LONGEST_DELAY = 10


def _orderly_game(rules, rng):
    """Each command with the state after it. Bots mostly leave the default be, so some choose at random."""
    bot, state, answered = rules.bot(rng), rules.start(), set()
    while not rules.status(state).over:
        view = rules.view(state, rng.randrange(len(rules.names))) if rng.random() < 0.3 else ()
        choices = [
            command
            for command in buttons(view)
            if command.revisable and command.key not in answered and not rules.is_late(state, command)
        ]
        for command in [rng.choice(choices)] if choices else next_commands(rules, bot, state):
            state = rules.apply(state, command).state
            answered.add(command.key)
            yield command, state
            if rules.status(state).over:
                break


def _series(command):
    """Answers that keep their order: the steps of one task, and a seat's ways to spend its charges."""
    spends = hasattr(command, "allocation") and command.allocation.cards
    return ("charges", command.seat) if spends else getattr(command, "task", None)


def play_late(database, rules_type, variant, players, seed):
    """Returns the state of the orderly game, that of the late one, and how many answers came late.

    An answer is held for up to ten commands, or until a command is refused for want of it.
    """
    rng, table = Random(seed), Table(database)
    rules = start(table, rules_type, variant, players, rng).rules
    commands, states = zip(*_orderly_game(rules, rng), strict=True)
    held, late = [], 0

    def give(command):
        nonlocal late
        late += rules.is_late(table.snapshot.game.state, command)
        table.submit(command, ANYONE)

    def release(until):
        while any(due <= until for due, _ in held):
            with suppress(RefusalError):  # a reroll makes it moot; any other loss shows in the last state
                give(held.pop(0)[1])

    for number, command in enumerate(commands):
        follows = any(_series(command) and _series(each) == _series(command) for _, each in held)
        release(number + LONGEST_DELAY * follows)
        later = states[min(number + LONGEST_DELAY, len(states) - 1)]
        if (
            (is_answer(command) or isinstance(command, Roll))
            and rules.is_late(later, command)
            and rng.random() < 0.6
        ):
            held.append((number + rng.randint(2, LONGEST_DELAY), command))
            continue
        try:
            give(command)
        except RefusalError:
            release(len(commands) + LONGEST_DELAY)
            give(command)
    release(len(commands) + LONGEST_DELAY)
    return states[-1], table.snapshot.game.state, late
