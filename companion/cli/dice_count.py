"""Whether a reading holds the dice that Space Base throws together. The reader itself knows no game."""

from collections import Counter
from collections.abc import Collection

from vision.dice import Reading

_ROLL = {"blue": 2, "patrol": 1}
_BONUS_ROLL = {"bonus": 2}


def count_doubts(reading: Reading, taught_kinds: Collection[str]) -> list[str]:
    """Such as `too-few-blue`. A bonus pair, or orange and green dice, may also be thrown alone."""
    if not reading.dice:
        return ["no-dice"]
    counts = Counter(die.kind for die in reading.dice)
    return [
        f"too-{'few' if counts[kind] < wanted else 'many'}-{kind}"
        for roll in (_ROLL, _BONUS_ROLL)
        if any(counts[kind] for kind in roll)
        for kind, wanted in roll.items()
        if kind in taught_kinds and counts[kind] != wanted
    ]
