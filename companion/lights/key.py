"""A sample of each signal, for a page that explains them."""

from collections.abc import Sequence

from companion.games.cues import Gain, Gauge, Tone
from companion.games.messages import Message, say
from companion.lights import patterns

_SIZE = 12


def _gain(tone: Tone) -> patterns.Layer:
    return [None, *patterns.gains(_SIZE - 2, [Gain(tone=tone, amount=4)]), None]


KEY: Sequence[tuple[Message, patterns.Layer]] = (
    (say("Your turn"), patterns.turn(_SIZE)),
    (say("Credits gained, a pixel each"), _gain(Tone.MONEY)),
    (say("Income gained"), _gain(Tone.GROWTH)),
    (say("Points gained"), _gain(Tone.POINTS)),
    (say("Some other reward"), _gain(Tone.SPECIAL)),
    (say("You must choose (it breathes)"), patterns.awaited(_SIZE, 0)),
    (
        say("The track, with overruns ahead"),
        patterns.track(_SIZE, Gauge(position=4, length=11, hazards=(7, 10))),
    ),
    (say("An overrun (it marches)"), patterns.alarm(_SIZE, 0)),
    (say("A patrol ship (it flies past)"), patterns.arrival(_SIZE, 3)),
    (say("Check the dice (it alternates)"), patterns.unsure(_SIZE, 0)),
    (say("The winner"), patterns.winner(_SIZE, 0)),
)
