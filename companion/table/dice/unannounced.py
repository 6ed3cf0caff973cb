"""A throw that nobody was waiting for: the next turn, a reroll, or idle hands."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from companion.games.dice import DiceNeed, Interpretation
from companion.games.messages import say
from companion.games.rules import AnyRules
from companion.table.dice.camera_dice import camera_dice_of
from companion.table.history.entries import Entry
from companion.table.history.pending import Guess, SeenDie, SeenThrow
from companion.table.history.revisions import is_counted_roll
from companion.table.history.snapshot import GameSnapshot
from vision.dice import Doubt

AGAIN = "again"
"""The answer that a throw takes the place of the one before it, with no card to allow that."""
IDLE = "idle"
"""The answer that it was no throw at all."""

_MOVES_SEARCHED = 60


def interpretations(rules: AnyRules, state: Any, throw: SeenThrow) -> list[Interpretation]:
    """Those of the game's that these dice fit. There is none if the game is waiting for such dice."""
    if throw.rolled or _awaited(rules, state, throw):
        return []
    return [each for each in rules.interpretations(state) if _fits(throw, each.needs, partly=each.rethrow)]


def answers(rules: AnyRules, state: Any, throw: SeenThrow) -> list[Interpretation]:
    """What players may say a held throw was, `IDLE` aside. Play may have moved on since it was held."""
    if awaited := _awaited(rules, state, throw):
        return awaited
    found, roller = interpretations(rules, state, throw), rules.status(state).active
    if found and roller is not None and not any(each.rethrow for each in found):
        found.append(thrown_again(rules, roller))
    return found


def thrown_again(rules: AnyRules, roller: int) -> Interpretation:
    return Interpretation(AGAIN, say("%(name)s threw again", name=rules.names[roller]), ())


def standing_guess(game: GameSnapshot) -> Guess | None:
    """What the latest throw was taken for, until its turn ends or the turn before is finished."""
    guess = game.tray.guess
    if guess is None or game.status.over or game.rules.open_turn(game.state, guess.roller) is None:
        return None
    roll = latest_roll(game.line())
    stands = roll and roll.played.throw == guess.throw and roll.turn == game.status.turn
    return guess if stands else None


def latest_roll(line: Iterable[Entry], *, kinds: frozenset[str] | None = None) -> Entry | None:
    """The latest counted roll, or the latest that has dice of these kinds."""
    for entry in islice(line, _MOVES_SEARCHED):
        counts = is_counted_roll(entry) and not entry.played.void
        if counts and (kinds is None or any(die["kind"] in kinds for die in entry.played.command["dice"])):
            return entry
    return None


def dice_of(line: Iterable[Entry], throw: str | None) -> list[SeenDie]:
    """A recent throw's dice as they were played, corrections included."""
    rolls = [entry for entry in islice(line, _MOVES_SEARCHED) if throw and entry.played.throw == throw]
    dice = (die for entry in reversed(rolls) for die in camera_dice_of(entry))
    return [SeenDie(id=die.id, **dict(die.shows)) for die in dice]


def _awaited(rules: AnyRules, state: Any, throw: SeenThrow) -> list[Interpretation]:
    return [
        Interpretation(request.id, request.title, request.needs, rethrow=request.rethrow)
        for request in rules.dice_wanted(state)
        if request.awaited and _fits(throw, request.needs, partly=request.rethrow)
    ]


def _fits(throw: SeenThrow, needs: Sequence[DiceNeed], *, partly: bool) -> bool:
    """Half the dice or fewer are no roll, but one die that was picked up may be a reroll."""
    kinds = {need.kind for need in needs}
    thrown = [die for die in throw.new if die.kind in kinds]
    if partly and not throw.knocked:
        return any(Doubt.MAYBE_NOT_A_DIE not in die.doubts for die in thrown)
    return 2 * len(thrown) > sum(need.count or 0 for need in needs)
