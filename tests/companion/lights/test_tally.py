from collections import Counter

from hypothesis import example, given
from hypothesis import strategies as st

from companion.games.cues import Cues, Gain, Gauge, SeatCue, Tone
from companion.games.rules import Status
from companion.lights import Scene, StripSettings, render
from companion.lights.colours import OFF
from companion.lights.key import signals
from companion.lights.stretches import ends_and_inside, stretches
from companion.lights.tally import FIVE, ONE, OVERFLOW
from companion.table.seating import RGB
from hardware.strips import Wiring
from tests.companion.lights.picture import PATH, picture

totals = st.dictionaries(st.sampled_from(Tone), st.integers(1, 14) | st.integers(1, 200))


def on_the_wire(pixels, wiring):
    return [tuple(levels) for levels in wiring.levels(pixels, "RGB").tolist()]


def decode(levels, wiring):
    """What a player who knows the key reads, and whether the overflow sign shows."""
    total = Counter()
    for key, worth in ((FIVE, 5), (ONE, 1)):
        for tone, colour in key.items():
            total[tone] += worth * levels.count(*on_the_wire([colour], wiring))
    return +total, on_the_wire([OVERFLOW], wiring)[0] in levels


@given(
    paid=st.lists(totals, min_size=1, max_size=7),
    length=st.integers(8, 300),
    backwards=st.booleans(),
    active=st.integers(0, 6),
    awaited=st.sets(st.integers(0, 6)),
    busy=st.booleans(),
    seconds=st.floats(0, 1000),
    brightness=st.floats(0.15, 1),
)
@example(
    [{Tone.MONEY: 12}, {Tone.MONEY: 10}, {Tone.MONEY: 8, Tone.POINTS: 6}, {}],
    60,
    False,
    0,
    set(),
    False,
    0,
    0.4,
)
def test_the_pixels_decode_to_each_total_or_show_the_overflow_sign(
    paid, length, backwards, active, awaited, busy, seconds, brightness
):
    seats = tuple(SeatCue(gains=tuple(Gain(tone=t, amount=n) for t, n in total.items())) for total in paid)
    cues = Cues(seats=seats, gauge=Gauge(position=3, length=20), alarm=busy, arrival=busy)
    status = Status(turn=1, active=active, awaited=tuple(awaited))
    settings, wiring = StripSettings(length=length, backwards=backwards), Wiring("RGB", brightness, 30_000)
    pixels = render(Scene(status, cues, tuple(RGB.values())[: len(paid)], unsure=busy), settings, seconds)
    levels = on_the_wire(pixels, wiring)
    for seat, total in enumerate(paid):
        ends, inside = ends_and_inside(stretches(settings, len(paid))[seat])
        read, overflows = decode([levels[place] for place in inside], wiring)
        assert overflows == (sum(sum(divmod(amount, 5)) for amount in total.values()) > len(inside))
        assert read < Counter(total) if overflows else read == Counter(total)
        assert OFF not in [pixels[place] for place in ends]
        assert ends or len(inside) == 1


def test_the_picture_in_the_docs_is_the_renderers():
    assert PATH.read_text(encoding="utf-8") == picture()


def test_no_two_signals_in_the_key_look_alike():
    key = signals(with_track=True)
    assert len({pixels for _, pixels in key}) == len(key)
