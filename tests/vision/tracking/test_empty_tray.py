"""A tray that is never seen bare is pieced together from its throws."""

import cv2
import numpy as np
import pytest

from vision.dice import Die, Doubt
from vision.tracking.empty_tray import EmptyTray
from vision.tracking.small_frame import SmallFrame, warped

CLOTH = cv2.resize(
    np.random.default_rng(0).integers(70, 170, (24, 32, 3), np.uint8),
    (640, 480),
    interpolation=cv2.INTER_NEAREST,
)


def view(*places, lamp=1.0, shake=0, unread=(), doubted=()):
    """White squares on a checked cloth, and those of them that the reader reports."""
    picture = cv2.convertScaleAbs(CLOTH, alpha=lamp)
    for x, y in (*places, *unread):
        picture[y : y + 40, x : x + 40] = 255
    picture = warped(picture, np.float32([[1, 0, shake], [0, 1, 0]]))
    dice = [Die("d6", "1", (x + shake, y, x + shake + 40, y + 40), 1) for x, y in places]
    dice += [Die("d6", "1", (x, y, x + 40, y + 40), 0.6, (Doubt.MAYBE_NOT_A_DIE,)) for x, y in doubted]
    return SmallFrame(picture, 0), dice


def pieced_from(*views):
    tray = EmptyTray()
    for each in views:
        tray.learn(*each, thrown=True)
    return tray.as_seen_in(view((300, 300))[0])


def worst_patch(bare):
    return cv2.blur(cv2.absdiff(bare.frame, CLOTH), (20, 20))[20:-20, 20:-20].max()


@pytest.mark.parametrize(
    "third",
    [{}, {"lamp": 0.5}, {"shake": 8}, {"unread": [(500, 100)]}, {"doubted": [(500, 400)]}],
    ids=["plain", "in another light", "shaken", "with a die that was missed", "with a pattern like a die"],
)
def test_three_throws_give_the_tray_without_their_dice(third):
    doubted = {"doubted": third.get("doubted", ())}
    earlier = view((100, 100), (200, 300), **doubted), view((110, 90), (400, 200), **doubted)
    assert pieced_from(*earlier) is None
    assert worst_patch(pieced_from(*earlier, view((60, 380), **third))) < 15


def test_a_die_that_lies_through_every_throw_never_becomes_part_of_the_tray():
    bare = pieced_from(*[view((100, 100))] * 6)
    assert bare.frame[100:140, 100:140].max() < 180


def test_a_tray_at_rest_is_known_at_once_but_for_what_lies_in_it():
    tray, (settled, dice) = EmptyTray(), view((100, 100))
    tray.learn(settled, dice, thrown=False)
    bare = tray.as_seen_in(settled).frame
    assert (bare[100:140, 100:140].max() < 180, np.array_equal(bare[200:], CLOTH[200:])) == (True, True)


def test_one_sight_of_the_bare_tray_outweighs_what_came_before():
    assert worst_patch(pieced_from(*[view((100, 100), unread=[(500, 100)])] * 4, view())) == 0
