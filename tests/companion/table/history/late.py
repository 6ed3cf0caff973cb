"""One game's commands, given again with the answers held back."""

from random import Random

from companion.games.bots import play_out
from companion.games.commands import Role, Roll
from companion.games.messages import RefusalError
from companion.table.table import Table
from tests.companion.table.history.careless import ANYONE, start

LONGEST_DELAY = 10


def play_late(database, rules_type, variant, players, seed):
    """Returns the state of the orderly game, that of the late one, and how many answers came late.

    An answer is held for up to ten commands, or until a command is refused for want of it.
    """
    rng, table = Random(seed), Table(database)
    rules = start(table, rules_type, variant, players, rng).rules
    commands, states = zip(*play_out(rules, rng), strict=True)
    held, late = [], 0

    def give(command):
        nonlocal late
        late += rules.is_late(table.snapshot.game.state, command)
        table.submit(command, ANYONE)

    def release(until):
        while any(due <= until for due, _ in held):
            give(held.pop(0)[1])

    for number, command in enumerate(commands):
        release(number)
        later = states[min(number + LONGEST_DELAY, len(states) - 1)]
        is_answer = command.revisable or command.role is Role.CHOICE or isinstance(command, Roll)
        if is_answer and rules.is_late(later, command) and rng.random() < 0.6:
            held.append((number + rng.randint(2, LONGEST_DELAY), command))
            continue
        try:
            give(command)
        except RefusalError:
            release(len(commands) + LONGEST_DELAY)
            give(command)
    release(len(commands) + LONGEST_DELAY)
    return states[-1], table.snapshot.game.state, late
