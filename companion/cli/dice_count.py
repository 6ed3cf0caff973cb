"""Whether a reading holds the dice that a game throws together. The reader itself knows no game."""

from collections import Counter
from collections.abc import Collection, Sequence

from companion.games.catalogue import GAMES
from companion.games.dice import DieKind
from vision.dice import Reading


def kinds_named(names: Collection[str]) -> list[DieKind]:
    """What a profile's kinds mean when no game is named: those of the first game on offer."""
    return [kind for kind in next(iter(GAMES.values())).dice if kind.id in names]


def count_doubts(reading: Reading, kinds: Sequence[DieKind]) -> list[str]:
    """Such as `too-few-blue`. A kind is not missed unless part of its roll is there."""
    if not reading.dice:
        return ["no-dice"]
    counts = Counter(die.kind for die in reading.dice)
    return [
        f"too-{'few' if counts[kind.id] < kind.count else 'many'}-{kind.id}"
        for kind in kinds
        if kind.count
        and counts[kind.id] != kind.count
        and any(counts[id_] for id_ in (kind.id, *kind.thrown_with))
    ]
