"""A seat's total as pixels, counted in fives. Two totals look alike only if the overflow sign shows."""

from collections.abc import Sequence

from companion.games.cues import Gain, Tone
from companion.lights import colours
from companion.lights.colours import Layer, Pixel, dimmed

OVERFLOW = colours.WHITE
FIVE = {
    Tone.MONEY: colours.YELLOW,
    Tone.GROWTH: colours.GREEN,
    Tone.SPECIAL: colours.PINK,
    Tone.POINTS: colours.BLUE,
}
ONE = {tone: dimmed(colour, 0.5) for tone, colour in FIVE.items()}
"""About a fifth of a five's light, once the strip has applied its gamma."""


def tally(size: int, gains: Sequence[Gain]) -> Layer:
    """Money from the left, growth in the middle, other rewards after it, and points from the right."""
    bars = {tone: _bar(tone, sum(gain.amount for gain in gains if gain.tone is tone), size) for tone in Tone}
    sign = []
    if sum(map(len, bars.values())) > size:
        sign = [OVERFLOW][:size]
        # The longest bar gives way, so that a small gain beside a large one still shows.
        while sum(map(len, bars.values())) + len(sign) > size:
            max(bars.values(), key=len).pop()
    spare = size - len(sign) - sum(map(len, bars.values()))
    margin = 1 if spare >= 3 else 0  # parts the bars from the seat's ends, which may be of a like colour
    first_gap, rest = divmod(spare - 2 * margin, 2)
    last_gap = (first_gap + rest) // 3
    return [
        *_gap(margin),
        *bars[Tone.MONEY],
        *_gap(first_gap),
        *bars[Tone.GROWTH],
        *sign,
        *_gap(first_gap + rest - last_gap),
        *bars[Tone.SPECIAL],
        *_gap(last_gap),
        *bars[Tone.POINTS][::-1],
        *_gap(margin),
    ]


def _bar(tone: Tone, amount: int, room: int) -> list[Pixel]:
    fives, ones = divmod(max(amount, 0), 5)
    return [FIVE[tone]] * min(fives, room + 1) + [ONE[tone]] * ones


def _gap(size: int) -> Layer:
    return [None] * size
