from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from models.scenes import film
from models.scenes.tray import HEIGHT, WIDTH, DrawnDie
from tests.vision.tracking.clips import FPS, LENSES, Clip, drawn
from vision.dice import Die, Doubt, Reading
from vision.tracking import ThrowTracker, TrayLayout
from vision.worker.zones import zones_of

THREE = DrawnDie("blue", "3", 400, 350, 20)
FIVE = DrawnDie("blue", "5", 860, 300, 65)
SIX = DrawnDie("blue", "6", 640, 640, 10)
BLANK = DrawnDie("orange", "blank", 250, 700, 40)
WHOLE_PICTURE = ((0, 0), (1, 0), (1, 1), (0, 1))

every_lens = pytest.mark.parametrize("lens", LENSES.values(), ids=LENSES)


def thrown() -> Clip:
    return Clip().wait().throw(THREE, FIVE).wait()


def lit(picture, gain, centre=(300, 300)):
    """A soft patch of other light: a shadow, or the glow of a strip of LEDs."""
    patch = cv2.circle(
        np.zeros((HEIGHT // 16, WIDTH // 16), np.float32), (centre[0] // 16, centre[1] // 16), 22, 1, -1
    )
    patch = cv2.resize(cv2.GaussianBlur(patch, (0, 0), 3), (WIDTH, HEIGHT))
    return cv2.convertScaleAbs(picture * (1 + patch[..., None] * (np.float32(gain) - 1)))


@cache
def evening() -> Clip:
    clip = thrown().handle(THREE, [THREE, FIVE]).wait()
    clip.lift(FIVE).wait().throw(SIX).wait()
    clip.throw(BLANK).wait().lift(THREE, SIX, BLANK)
    return clip.throw(replace(THREE, x=500, angle=50), replace(SIX, y=560, angle=70)).wait()


@every_lens
def test_each_throw_is_reported_once_and_promptly(lens):
    events = evening().events(lens)
    assert [(event.new, event.kept) for event in events] == [
        (["3", "5"], []),
        (["6"], ["3"]),
        (["blank"], ["3", "6"]),
        (["3", "6"], []),
    ]
    for event, landing in zip(events, evening().landings, strict=True):
        assert 0 < (event.frame - landing) / FPS < 0.2
        assert event.throw.lifted
        assert not event.throw.doubts


def test_a_die_keeps_its_id_and_removed_dice_are_named():
    first, second, _, last = (event.throw for event in evening().events())
    ids = [{lying.die.face: lying.id for lying in throw.dice} for throw in (first, second, last)]
    assert ids[0]["3"] == ids[1]["3"] != ids[2]["3"]
    assert [die.face for die in second.removed] == ["5"]
    assert sorted(die.face for die in last.removed) == ["3", "6", "blank"]


def test_pictures_show_the_tray_and_each_die():
    (event,) = thrown().events()
    assert cv2.imdecode(np.frombuffer(event.throw.picture, np.uint8), 1).shape == (480, 640, 3)
    for lying in event.throw.dice:
        picture = cv2.imdecode(np.frombuffer(lying.picture, np.uint8), 1)
        assert 40 < len(picture) < 80
        assert np.percentile(picture[..., 0], 75) > 150


@cache
def distractions() -> Clip:
    clip = thrown().handle(FIVE, [THREE, FIVE], rest=8).wait()
    clip.move(THREE, 4, x=14, angle=6).wait()
    clip.handle(FIVE, [clip.dice[1], replace(FIVE, x=960, y=380, angle=10)]).wait()
    clip.show(lit(clip.picture, (0.5, 0.5, 0.5), (x, 300)) for x in (100, 400)).show(
        [clip.shots[-1][0]] * 5
    ).wait()
    clip.show([lit(clip.picture, (0.9, 1.1, 1.7))] * 6).wait()
    clip.show([clip.picture // 40] * 6).wait()
    return clip.lift(clip.dice[0]).wait().lift(*clip.dice).wait()


@every_lens
def test_hands_nudges_shadows_leds_darkness_and_clearing_are_no_throws(lens):
    assert [event.new for event in distractions().events(lens)] == [["3", "5"]]


@every_lens
def test_the_models_do_not_run_while_the_tray_is_still(lens):
    clip = Clip(THREE, FIVE).wait(40)
    assert clip.events(lens) == []
    assert clip.readings <= 2  # the first frame, and the first settled one


@pytest.mark.parametrize("pause", [2, 6])
def test_the_very_same_picture_thrown_again_is_a_new_throw(pause):
    clip = thrown().lift(THREE, FIVE).wait(pause).throw(THREE, FIVE).wait()
    assert [event.new for event in clip.events()] == [["3", "5"]] * 2


@every_lens
def test_a_throw_waits_for_a_die_that_is_still_spinning(lens):
    clip = Clip().wait().throw(THREE, FIVE).move(FIVE, 14, angle=11)
    stopped = len(clip.shots) - 1
    (event,) = clip.wait().events(lens)
    assert 0 < (event.frame - stopped) / FPS < 0.3


def test_a_die_knocked_onto_another_face_was_not_lifted():
    _, knock = thrown().handle(FIVE, [THREE, replace(FIVE, face="2", x=930)]).wait().events()
    assert (knock.new, knock.kept, knock.throw.lifted) == (["2"], ["3"], False)


def test_a_die_turned_over_in_its_place_is_new():
    _, turn = thrown().handle(FIVE, [THREE, replace(FIVE, face="4")]).wait().events()
    assert turn.new == ["4"]


def test_dice_in_the_first_frame_are_kept_by_the_first_throw():
    (event,) = Clip(THREE).wait(1).throw(SIX).wait().events()
    assert (event.new, event.kept) == (["6"], ["3"])


def test_a_recording_may_end_just_after_the_dice_settle():
    (event,) = Clip().wait().throw(THREE, FIVE).wait(1).events()
    assert event.new == ["3", "5"]


def test_a_recording_that_ends_in_mid_throw_has_no_throw():
    assert Clip().wait().throw(THREE, FIVE).move(FIVE, 3, x=20).events() == []


def test_a_throw_under_a_resting_hand_is_unsure_and_says_why():
    clip = Clip().wait().throw(THREE, SIX)
    clip.show([film.with_hand(clip.picture, (SIX.x, SIX.y))] * 22)
    (event,) = clip.events()
    assert (event.new, event.throw.doubts) == (["3"], (Doubt.HIDDEN,))


def test_a_hand_that_pauses_over_a_throw_only_delays_it():
    clip = Clip().wait().throw(THREE, SIX)
    (event,) = clip.show([film.with_hand(clip.picture, (SIX.x, SIX.y))] * 8).wait().events()
    assert (event.new, event.throw.doubts) == (["3", "6"], ())


def test_a_throw_that_is_picked_up_before_the_hand_leaves_is_not_lost():
    clip = Clip().wait().throw(THREE, SIX)
    clip.show([film.with_hand(clip.picture, (SIX.x, SIX.y))] * 8)
    first, second = clip.lift(THREE, SIX).wait().throw(FIVE).wait().events()
    assert (first.new, first.throw.doubts) == (["3"], (Doubt.HIDDEN,))
    assert (second.new, second.kept, second.throw.doubts) == (["5"], [], ())


def test_fingers_that_drum_on_the_rim_do_not_hold_a_throw_up():
    clip = Clip().wait().throw(THREE, FIVE)
    pictures = [film.with_hand(clip.picture, (x, HEIGHT + 130)) for x in (800, 830)]
    (event,) = clip.show(pictures * 20).wait().events()
    assert (event.frame - clip.landings[0]) / FPS < 0.3


def test_a_throw_waits_for_a_die_that_spins_in_a_corner():
    corner = replace(SIX, x=100, y=100)
    clip = Clip().wait().throw(THREE, corner).move(corner, 14, angle=25)
    spinning = range(clip.landings[0], len(clip.shots))

    def misread(frame, reading):
        return Reading(reading.dice[:1]) if frame in spinning else reading  # it is only a blur

    assert [event.new for event in clip.wait().events(misread=misread)] == [["3", "6"]]


def test_a_clock_in_the_picture_is_soon_ignored():
    clip = Clip().wait(55).throw(THREE, FIVE).wait(30)
    clip.shots = [
        (cv2.putText(picture.copy(), f"{index * 7 % 100:02}", (150, 800), 0, 2, (255, 255, 255), 5), dice)
        for index, (picture, dice) in enumerate(clip.shots)
    ]
    (event,) = clip.events()
    assert (event.frame - clip.landings[0]) / FPS < 0.3
    assert clip.readings < 5


def test_a_reader_that_changes_its_mind_makes_no_throw():
    clip = thrown().handle(SIX, [THREE, FIVE]).wait().handle(SIX, [THREE, FIVE]).wait()

    def misread(frame, reading):
        if frame < 18 or not reading.dice:
            return reading
        phantom = Die("blue", "1", (10, 10, 50, 50), 0.9)
        return Reading((replace(reading.dice[0], face="2"), phantom)) if frame < 30 else reading

    assert len(clip.events(misread=misread)) == 1


def test_a_resting_hand_that_is_misread_as_a_huge_die_is_no_throw():
    clip = thrown().handle(SIX, [THREE, FIVE], rest=25).wait()

    def misread(frame, reading):
        hand = Die("blue", "6", (240, 220, 420, 400), 0.8, (Doubt.FACE,))
        return Reading((*reading.dice, hand)) if 19 < frame < 44 else reading

    assert len(clip.events(misread=misread)) == 1


def test_doubts_reach_the_throw():
    def misread(frame, reading):
        dice = tuple(replace(die, doubts=(Doubt.COCKED,)) for die in reading.dice)
        return Reading(dice, (Doubt.MAYBE_MISSED_A_DIE,))

    (event,) = thrown().events(misread=misread)
    assert event.throw.doubts == (Doubt.MAYBE_MISSED_A_DIE,)
    assert [lying.die.doubts for lying in event.throw.dice] == [(Doubt.COCKED,)] * 2


def test_dice_get_their_zones_and_those_outside_the_outline_are_ignored():
    upper_half = ((0, 0), (1, 0), (1, 0.5), (0, 0.5))
    layout = TrayLayout(upper_half, zones_of(upper_half, 2))
    (event,) = Clip().wait().throw(THREE, FIVE, SIX).wait().events(layout=layout)
    assert {lying.die.face: lying.zone for lying in event.throw.dice} == {"3": 0, "5": 1}


def test_zones_run_clockwise_from_the_chosen_one():
    centres = [tuple(np.mean(zone, axis=0)) for zone in zones_of(WHOLE_PICTURE, 4, first=1)]
    assert centres == [(0.75, 0.25), (0.75, 0.75), (0.25, 0.75), (0.25, 0.25)]


class TestLiveCamera:
    @pytest.fixture
    def tracker(self):
        die = Die("blue", "3", (360, 310, 440, 390), 0.99)
        tracker = ThrowTracker(lambda frame, **evidence: Reading((die,) if frame.any() else ()))
        frames = [np.zeros((HEIGHT, WIDTH, 3), np.uint8)] * 8 + [drawn((THREE,))] * 8
        assert [tracker.see(frame, index / FPS) for index, frame in enumerate(frames)] == [None] * 16
        return tracker

    def test_reading_again_makes_the_dice_that_lay_there_new(self, tracker):
        throw = tracker.read_again()
        assert [(lying.die.face, lying.new) for lying in throw.dice] == [("3", True)]

    def test_a_corrected_die_stays_corrected(self, tracker):
        tracker.correct(tracker.read_again().dice[0].id, "blue", "2")
        assert [die.face for die in tracker.read_again().removed] == ["2"]

    def test_the_frames_may_change_size(self, tracker):
        frame = cv2.resize(drawn((THREE,)), (900, 500))
        assert [tracker.see(frame, 2 + index / FPS) for index in range(6)] == [None] * 6
        assert not tracker.moving
