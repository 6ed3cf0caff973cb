from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from models.scenes import film
from models.scenes.tray import HEIGHT, WIDTH, DrawnDie
from tests.vision.tracking.clips import FPS, LENSES, Clip, drawn, through
from vision.dice import Die, Doubt, Reading
from vision.tracking import ThrowTracker, TrayLayout, throws_in
from vision.worker.zones import WHOLE_PICTURE, centre, refitted, zones_of

THREE = DrawnDie("blue", "3", 400, 350, 20)
FIVE = DrawnDie("blue", "5", 860, 300, 65)
SIX = DrawnDie("blue", "6", 640, 640, 10)
BLANK = DrawnDie("orange", "blank", 250, 700, 40)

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


def test_a_die_that_teeters_or_a_video_that_freezes_in_mid_throw_gives_one_throw():
    clip = Clip().wait().throw(THREE, replace(FIVE, x=600, y=700)).wait(3)
    frozen = range(len(clip.shots))

    def misread(frame, reading):
        doubts = (Doubt.COCKED,) if frame in frozen else ()
        return Reading(tuple(replace(die, doubts=doubts) for die in reading.dice))

    (event,) = clip.move(clip.dice[1], 3, y=-120).wait().events(misread=misread)
    assert [lying.die.sure for lying in event.throw.dice] == [True, True]


def defocused(picture, sigma):
    small = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), sigma / 4), (WIDTH, HEIGHT))


BLINDINGS = {
    "a lens that hunts": lambda picture: [defocused(picture, sigma) for sigma in (4, 12, *[30] * 6, 12, 4)],
    "a lens that stays lost": lambda picture: [defocused(picture, 14)] * 45,
    "a flash": lambda picture: [cv2.convertScaleAbs(picture, alpha=9, beta=120)] * 5,
    "grey frames": lambda picture: [np.full_like(picture, np.median(picture, axis=(0, 1)))] * 5,
}


@pytest.mark.parametrize("blinding", BLINDINGS.values(), ids=BLINDINGS)
def test_frames_in_which_the_camera_cannot_see_are_no_bare_tray(blinding):
    clip = thrown().throw(BLANK).wait()
    blind = range(len(clip.shots), len(clip.show(blinding(clip.picture)).shots))
    events = clip.wait().events(misread=lambda frame, reading: Reading(()) if frame in blind else reading)
    assert [event.new for event in events] == [["3", "5"], ["blank"]]


def test_dice_that_land_while_the_lens_hunts_are_reported_when_it_has_focused():
    clip = thrown().lift(THREE, FIVE).wait().throw(SIX)
    clip.shots[-3:] = [(defocused(picture, 20), ()) for picture, _ in clip.shots[-3:] + clip.shots[-1:] * 5]
    assert [event.new for event in clip.wait().events()] == [["3", "5"], ["6"]]


@pytest.mark.parametrize("lens", ["clean", "hand-held"])
def test_the_same_face_thrown_again_is_new_though_a_hand_covered_its_place_throughout(lens):
    clip, again = Clip(THREE).wait(), replace(THREE, x=560, y=300, angle=55)
    clip.show(film.reach(clip.picture, film.OUT_OF_SIGHT, (THREE.x, THREE.y), 3))
    for x, y in [(1050, 250), (950, 170), (850, 200), (720, 240), (again.x, again.y)]:
        clip.dice = (replace(again, x=x, y=y, angle=x / 3 if x > again.x else again.angle),)
        clip.show([film.with_hand(clip.picture, (THREE.x - 40, THREE.y + 40))])
    clip.show(film.reach(clip.picture, (THREE.x, THREE.y), film.OUT_OF_SIGHT, 2))
    assert [event.new for event in clip.wait().events(LENSES[lens])] == [["3"]]


def test_dice_are_read_once_while_they_settle_beside_the_tray_as_it_was_when_bare():
    clip, frames = thrown(), []
    (event,) = clip.events(misread=lambda frame, reading: frames.append(frame) or reading)
    assert [frame for frame in frames if frame >= clip.landings[0]] == [event.frame - 1]
    assert np.array_equal(clip.evidence[-1]["empty"], through(LENSES["clean"], drawn(()), 0)[0])


def test_a_doubt_gets_a_second_reading_with_the_other_still_frames():
    clip = thrown()

    def misread(frame, reading):
        doubts = () if clip.evidence[-1]["stills"] else (Doubt.FACE,)
        return Reading(tuple(replace(die, doubts=doubts) for die in reading.dice))

    (event,) = clip.events(LENSES["noisy and compressed"], misread=misread)
    assert [lying.die.sure for lying in event.throw.dice] == [True, True]


def test_the_last_throw_of_a_recording_that_breaks_off_comes_before_the_error():
    def frames():
        yield from (
            (picture, index / FPS) for index, picture in enumerate([drawn(()), *[drawn((THREE,))] * 2])
        )
        raise OSError("truncated")

    die = Die("blue", "3", (360, 310, 440, 390), 0.99)
    throws = throws_in(frames(), lambda frame, **evidence: Reading((die,) * (frame is drawn((THREE,)))))
    assert next(throws)[0].dice[0].die == die
    with pytest.raises(OSError, match="truncated"):
        next(throws)


def test_a_die_that_hardly_shows_on_the_tray_is_new_all_the_same():
    clip, box = Clip().wait().throw(THREE), (800, 500, 870, 570)
    faint = clip.picture.copy()
    patch = cv2.GaussianBlur(cv2.rectangle(np.zeros(faint.shape[:2]), box[:2], box[2:], 1, -1), (0, 0), 6)
    clip.show([cv2.convertScaleAbs(faint * (1 + patch[..., None] * (-0.15, 0, 0.35)))] * 6)
    blank = Die("orange", "blank", tuple(edge // 2 for edge in box), 0.99)

    def misread(frame, reading):
        return Reading((*reading.dice, blank)) if reading.dice else reading

    assert [event.new for event in clip.events(misread=misread)] == [["3", "blank"]]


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


IN_A_PALM = replace(THREE, face="1", x=590, y=520), replace(FIVE, face="4", x=690, y=530)


@pytest.mark.parametrize(("lens", "frames"), [*((lens, 10) for lens in LENSES), ("clean", 35)])
def test_dice_that_rest_in_an_open_hand_are_no_throw(lens, frames):
    clip = Clip().wait().hold(*IN_A_PALM, frames=frames).throw(THREE, FIVE).wait()
    assert [(event.new, event.throw.doubts) for event in clip.events(LENSES[lens])] == [(["3", "5"], ())]


def test_dice_that_stay_on_what_came_with_them_are_doubted_rather_than_lost():
    (event,) = Clip().wait().hold(*IN_A_PALM, frames=52).events()
    assert [each.die.doubts for each in event.throw.dice] == [(Doubt.MAYBE_NOT_THROWN,)] * 2


def test_a_hand_is_seen_over_wood_of_nearly_its_own_colour():
    clip = Clip().wait().hold(*IN_A_PALM, frames=10).throw(THREE, FIVE).wait()

    bare, pine = drawn(()), drawn(()).copy()
    pine[44:-44, 44:-44] = 112, 160, 202
    clip.shots = [
        (cv2.copyTo(pine, cv2.inRange(picture, bare, bare), picture.copy()), dice)
        for picture, dice in clip.shots
    ]
    assert [event.new for event in clip.events()] == [["3", "5"]]


def with_card(picture, angle):
    """A card whose white square, at (190, 540), fools the reader below."""
    card = np.full((260, 130, 3), (90, 110, 20), np.uint8)
    card[5:75, 5:75], card[130:190], card[195:] = 240, (200, 120, 40), (40, 40, 200)
    placing = cv2.getRotationMatrix2D((40, 40), angle, 1) + np.array([[0, 0, 150], [0, 0, 500]])
    return cv2.warpAffine(card, placing, (WIDTH, HEIGHT), picture.copy(), borderMode=cv2.BORDER_TRANSPARENT)


@pytest.mark.parametrize(("angle", "pause", "lying"), [(0, 6, ()), (35, 6, (SIX,)), (70, 0, ())])
def test_the_squares_of_a_card_are_no_dice_and_hold_no_throw_up(angle, pause, lying):
    clip = Clip(*lying).wait()
    laid = len(clip.shots)
    clip.wait(pause).throw(THREE, FIVE).wait()
    clip.shots[laid:] = [(with_card(picture, angle), dice) for picture, dice in clip.shots[laid:]]

    def misread(frame, reading):
        empty = clip.evidence[-1]["empty"]
        fooled = frame >= laid and (empty is None or empty[270, 95].min() < 200)
        return Reading(reading.dice + (Die("bonus", "1", (77, 252, 113, 288), 0.99),) * bool(fooled))

    (event,) = clip.events(misread=misread)
    assert (event.new, event.kept, event.throw.doubts) == (["3", "5"], ["6"] * len(lying), ())
    assert (event.frame - clip.landings[0]) / FPS < 0.2


def doubts_after_the_first(clip, lens=LENSES["clean"]):
    events = clip.wait().events(lens)[1:]
    return [[(each.die.face, each.die.doubts) for each in event.throw.dice if each.new] for event in events]


def bounced(clip):
    return clip.move(THREE, 3, y=-80).move(clip.dice[-1], 3, x=70, y=130)


def turned_over(clip):
    clip.move(THREE, 3, y=110, lean=25)
    clip.dice = FIVE, replace(THREE, face="2", y=800)
    return clip


MOVES = {
    "flicked": (lambda clip: clip.move(THREE, 4, y=110, angle=9), "3"),
    "flicked off a wall": (bounced, "3"),
    "flicked onto another face": (turned_over, "2"),
    "slid far under a hand": (lambda clip: clip.handle(THREE, [FIVE, replace(THREE, x=450, y=650)]), "3"),
    "dropped on its old place": (lambda clip: clip.handle(THREE, [FIVE, replace(THREE, angle=60)], 6), "3"),
    "dropped beside it": (lambda clip: clip.handle(THREE, [FIVE, replace(THREE, x=490)], 6), "3"),
}


@pytest.mark.parametrize("lens", ["clean", "small dice"])
@pytest.mark.parametrize(("move", "face"), MOVES.values(), ids=MOVES)
def test_a_die_that_may_or_may_not_have_been_thrown_says_so(move, face, lens):
    assert doubts_after_the_first(move(thrown()), LENSES[lens]) == [[(face, (Doubt.MAYBE_NOT_THROWN,))]]


@every_lens
@pytest.mark.parametrize("face", ["3", "2"])
def test_one_die_that_is_picked_up_and_thrown_raises_no_doubt(lens, face):
    clip = thrown().lift(THREE).throw(replace(THREE, face=face, x=700, y=600))
    assert doubts_after_the_first(clip, lens) == [[(face, ())]]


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


def test_a_die_on_the_line_between_two_zones_is_in_neither():
    layout = TrayLayout((), zones_of((), 2))
    zones = [layout.zone_of((x - 40, 400, x + 40, 480), drawn(())) for x in (600, 635, 645, 680)]
    assert zones == [0, None, None, 1]


@pytest.mark.parametrize("seats", range(2, 8))
def test_zones_follow_the_number_of_seats_and_leave_the_first_seat_where_it_was(seats):
    zones = refitted(zones_of(WHOLE_PICTURE, 6, first=3), WHOLE_PICTURE, seats)
    x, y = centre(zones[0])
    assert (len(zones), x >= 0.5, y >= 0.5) == (seats, True, True)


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
