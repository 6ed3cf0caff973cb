from dataclasses import replace

import pytest

from companion.lights import Lights, Scene, render
from companion.lights.colours import OFF, WHITE
from companion.lights.show import LONGEST_HOLD, LONGEST_PROBE
from tests.companion.lights.test_render import SETTINGS, SIGNALS, most_flashes_in_a_second


class Room:
    def __init__(self):
        self.scene, self.now = Scene(), 0.0
        self.lights = Lights(lambda: self.scene, SETTINGS, lambda: self.now)

    def after(self, seconds, scene=None):
        self.now += seconds
        self.scene = scene or self.scene
        return self.lights.pixels


@pytest.fixture
def room():
    return Room()


def test_a_change_shows_at_once(room):
    assert room.after(0, SIGNALS["turn"]) == render(SIGNALS["turn"], SETTINGS, 0)


def test_a_game_that_changes_on_every_frame_cannot_strobe(room):
    film = [room.after(1 / 25, SIGNALS["turn" if frame % 2 else "nothing"]) for frame in range(100)]
    assert 0 < most_flashes_in_a_second([pixels[12] for pixels in film], 25) < 3


def test_nothing_changes_while_dice_are_read_and_nothing_jumps_afterwards(room):
    before = room.after(0.4, SIGNALS["awaited"])
    reading = replace(SIGNALS["turn"], reading=True)
    assert {room.after(0.3, reading) for _ in range(5)} == {before}
    assert room.after(0, SIGNALS["awaited"]) == before
    assert room.after(0.3) != before


def test_a_tray_that_never_settles_cannot_freeze_the_lights(room):
    room.after(1, replace(SIGNALS["turn"], reading=True))
    assert room.after(LONGEST_HOLD) == render(SIGNALS["turn"], SETTINGS, 0)


def test_a_probe_replaces_the_game_until_it_is_forgotten(room):
    game = room.after(1, SIGNALS["turn"])
    room.lights.probe((WHITE,))
    assert room.after(1) == (WHITE, *[OFF] * 35)
    assert room.after(LONGEST_PROBE) == game
