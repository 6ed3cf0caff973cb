from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.cues import Cues, Gain, Gauge, SeatCue, Tone
from companion.games.rules import Status
from companion.lights import Scene, StripSettings, render
from companion.lights.colours import OFF, VIOLET, WHITE
from companion.lights.stretches import labels, stretches
from companion.lights.tally import FIVE, ONE, OVERFLOW

SETTINGS = StripSettings(length=36)  # the track, then two seats, of twelve pixels each
PLAYERS = ((0, 200, 200), (200, 100, 0))
ENDS = (12, 23, 24, 35)


def scene(*gains, unsure=False, cues=None, **status):
    paid = SeatCue(gains=tuple(Gain(tone=tone, amount=amount) for tone, amount in gains))
    return Scene(Status(turn=1, **status), Cues(seats=(paid, SeatCue()), **cues or {}), PLAYERS, unsure)


SIGNALS = {
    "nothing": scene(),
    "turn": scene(active=0),
    "awaited": scene(awaited=(0,)),
    "unsure": replace(scene(unsure=True), blocked=True),
    "winner": scene(over=True, winners=(0,)),
    "paused": replace(scene(), paused=True),
    "track": scene(cues={"gauge": Gauge(position=4, length=11, hazards=(8,))}),
    "alarm": scene(cues={"alarm": True}),
    "arrival": scene(cues={"arrival": True}),
    **{tone.value: scene((tone, 1)) for tone in Tone},
}


def lit(pixels):
    """Besides the seats' ends, which always are."""
    return [place for place, pixel in enumerate(pixels) if pixel != OFF and place not in ENDS]


def test_seats_end_in_their_colour_and_the_active_one_in_white():
    pixels = render(scene(active=1), SETTINGS, 0)
    assert [pixels[place] for place in ENDS] == [(0, 140, 140), (0, 140, 140), WHITE, WHITE]
    assert lit(pixels) == []


@pytest.mark.parametrize("name", SIGNALS)
def test_no_signal_covers_a_boundary(name):
    assert {render(SIGNALS[name], SETTINGS, at / 2)[24] for at in range(12)} == {(140, 70, 0)}


def test_each_kind_of_gain_has_its_place_and_counts_in_fives():
    pixels = render(scene((Tone.MONEY, 6), (Tone.GROWTH, 1), (Tone.POINTS, 6)), SETTINGS, 0)
    money, growth, points = Tone.MONEY, Tone.GROWTH, Tone.POINTS
    shown = OFF, FIVE[money], ONE[money], OFF, ONE[growth], OFF, OFF, ONE[points], FIVE[points], OFF
    assert pixels[13:23] == shown


def test_an_overflow_leaves_room_for_a_small_gain():
    pixels = render(scene((Tone.MONEY, 99), (Tone.POINTS, 2)), SETTINGS, 0)
    assert pixels[13:23] == (*[FIVE[Tone.MONEY]] * 7, OVERFLOW, *[ONE[Tone.POINTS]] * 2)


def test_the_track_shows_its_marker_and_the_hazards_ahead():
    pixels = render(scene(cues={"gauge": Gauge(position=4, length=11, hazards=(2, 8))}), SETTINGS, 0)
    assert lit(pixels) == [0, 1, 2, 3, 4, 8]
    assert (pixels[4], pixels[2]) == (VIOLET, pixels[1])


def test_an_imminent_hazard_on_a_long_track_stays_in_sight():
    assert lit(render(scene(cues={"gauge": Gauge(position=2, length=38, hazards=(3,))}), SETTINGS, 0)) == [
        0,
        1,
        2,
    ]


def test_a_doubt_that_blocks_nothing_leaves_the_rewards_showing():
    assert lit(render(scene((Tone.MONEY, 2), unsure=True), SETTINGS, 0)) == [0, 2, 4, 6, 8, 10, 14, 15]


def test_only_the_winner_is_lit_at_the_end():
    assert lit(render(scene((Tone.MONEY, 3), over=True, winners=(1,)), SETTINGS, 0)) == list(range(25, 35))


@pytest.mark.parametrize(("one", "other"), list(combinations(SIGNALS, 2)))
def test_signals_differ_without_colour(one, other):
    def film(name):
        return [[max(pixel) // 64 for pixel in render(SIGNALS[name], SETTINGS, at / 2)] for at in range(8)]

    assert film(one) != film(other)


@pytest.mark.parametrize("name", SIGNALS)
def test_no_pattern_flashes_three_times_a_second(name):
    busy = replace(SIGNALS[name], cues=SIGNALS[name].cues.replace(alarm=True, arrival=True))
    for shown in (SIGNALS[name], busy):
        film = [render(shown, SETTINGS, frame / 30) for frame in range(180)]
        for place in range(SETTINGS.length):
            assert most_flashes_in_a_second([pixels[place] for pixels in film], 30) < 3


def most_flashes_in_a_second(history, rate):
    """A flash is a rise and a fall of a tenth of full brightness, in any one colour."""
    most = 0
    for channel in zip(*history, strict=True):
        turns, direction, extreme = [], 0, channel[0]
        for frame, level in enumerate(channel):
            if (level - extreme) * direction > 0:
                extreme = level
            elif abs(level - extreme) > 25:
                turns.append(frame)
                direction, extreme = (1 if level > extreme else -1), level
        most = max([most, *(sum(start <= turn < start + rate for turn in turns) for start in turns)])
    return most / 2


def test_a_mapped_strip_follows_its_owners_and_joins_across_its_ends():
    settings = StripSettings(length=12, seatings={2: (1, "nobody", 0, 0, "track", 1)})
    assert stretches(settings, 2) == {1: [10, 11, 0, 1], "nobody": [2, 3], 0: [4, 5, 6, 7], "track": [8, 9]}
    assert stretches(settings.replace(backwards=True), 2)[0] == [7, 6, 5, 4]
    assert stretches(settings, 3)[2] == [9, 10, 11]
    assert labels(settings, 2) == [(0, 2, 1), (4, 4, 0), (8, 2, "track"), (10, 2, 1)]


def test_an_unmapped_strip_can_run_backwards():
    shown = scene((Tone.MONEY, 3), active=1, cues={"gauge": Gauge(position=4, length=11)})
    assert render(shown, SETTINGS.replace(backwards=True), 0) == render(shown, SETTINGS, 0)[::-1]


@given(
    st.integers(8, 200),
    st.integers(1, 16),
    st.lists(st.builds(Gain, amount=st.integers(-5, 99)), max_size=5),
    st.builds(Gauge, position=st.integers(-1, 40), length=st.integers(0, 30), hazards=st.just((3, 50))),
    st.booleans(),
    st.floats(0, 1e6),
)
def test_any_scene_fits_any_strip(length, seats, gains, gauge, over, seconds):
    cues = Cues(seats=(SeatCue(gains=tuple(gains)),) * seats, gauge=gauge, alarm=True, arrival=True)
    status = Status(turn=1, active=0, awaited=(0,), over=over, winners=(0,))
    pixels = render(Scene(status, cues, (WHITE,) * seats), StripSettings(length=length), seconds)
    assert len(pixels) == length
    assert all(0 <= level <= 255 for pixel in pixels for level in pixel)
