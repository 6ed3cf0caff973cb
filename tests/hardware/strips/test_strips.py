import errno
import socket
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.errors import DeviceError
from hardware.strips import SpiStrip, Wiring, WledStrip

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.mark.parametrize(
    ("order", "latched"),
    [
        ("GRB", [(0, 255, 0), (255, 0, 0), (0, 0, 255), (255, 255, 255)]),
        ("BRG", [(0, 255, 0), (0, 0, 255), (255, 0, 0), (255, 255, 255)]),
        ("GRBW", [(0, 255, 0, 0), (255, 0, 0, 0), (0, 0, 255, 0), (0, 0, 0, 255)]),
    ],
)
def test_spi_pulses_decode_to_the_pixels(bus, order, latched):
    bus.channels = len(order)
    with closing(SpiStrip(Wiring(order))) as strip:
        strip.show([RED, GREEN, BLUE, WHITE])
    assert bus.frames == [latched]
    assert bus.open_handles == 0


@pytest.mark.parametrize(("order", "most"), [("GRB", 150), ("GRBW", 113)])
def test_a_frame_that_spi_would_split_is_refused(bus, order, most):
    bus.channels = len(order)
    strip = SpiStrip(Wiring(order))
    strip.show([RED] * most)
    with pytest.raises(DeviceError, match=f"only {most} pixels"):
        strip.show([RED] * (most + 1))
    assert [len(frame) for frame in bus.frames] == [most]


@pytest.mark.parametrize(
    ("number", "remedy"),
    [(errno.ENOENT, "switched off"), (errno.EACCES, "spi group"), (errno.EIO, "Restart")],
)
def test_spi_faults_name_their_remedy(bus, number, remedy):
    bus.error = OSError(number, "fault")
    with pytest.raises(DeviceError, match=remedy):
        SpiStrip(Wiring())


def test_brightness_scales_light_and_never_loses_a_dim_pixel():
    levels = Wiring(brightness=0.2).levels([WHITE, (128, 10, 0)], "RGB")
    assert levels.tolist() == [[51, 51, 51], [12, 1, 0]]


@given(
    st.lists(st.tuples(*[st.integers(0, 255)] * 3), min_size=1, max_size=90),
    st.integers(100, 3000),
    st.sampled_from(["GRB", "GRBW"]),
)
def test_the_current_never_exceeds_the_cap(pixels, milliamps, order):
    levels = Wiring(order, 1.0, milliamps).levels(pixels, order)
    assert int(levels.sum()) * 20 / 255 + len(pixels) <= milliamps + 1e-6


def test_the_cap_takes_no_more_than_it_must():
    assert Wiring(milliamps=1860).levels([WHITE] * 60, "RGB").tolist() == [[127] * 3] * 60


def test_wled_gets_rgb_whatever_the_order_and_long_frames_in_pieces(wled):
    pixels = [RED, GREEN, BLUE] * 200
    with closing(WledStrip(wled.address, Wiring("GRB", milliamps=30_000))) as strip:
        for _ in range(8):
            strip.show(pixels)
            assert wled.frame() == pixels
    assert wled.sequences == [*range(1, 16), 1]


def test_wled_gets_a_white_channel_for_a_strip_that_has_one(wled):
    with closing(WledStrip(wled.address, Wiring("GRBW"))) as strip:
        strip.show([RED, WHITE])
    assert wled.frame() == [(255, 0, 0, 0), (0, 0, 0, 255)]


def test_a_controller_that_refuses_is_reported(wled):
    with closing(WledStrip(wled.address, Wiring())) as strip:
        wled.close()
        with pytest.raises(DeviceError, match="does not answer"):
            [strip.show([RED]) for _ in range(3)]


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("", "does not answer"),
        ("wled:0", "does not answer"),
        ("wled:99999", "does not answer"),
        ("far", "outside"),
    ],
)
def test_no_socket_is_opened_for_an_address_that_is_bad_or_not_local(monkeypatch, address, message):
    monkeypatch.setattr(socket, "gethostbyname", {"far": "1.2.3.4"}.__getitem__)
    monkeypatch.setattr(socket, "socket", None)
    with pytest.raises(DeviceError, match=message):
        WledStrip(address, Wiring())
