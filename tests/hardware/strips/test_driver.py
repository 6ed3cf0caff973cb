import errno
import threading
from contextlib import closing
from types import SimpleNamespace

from hardware.strips import SpiStrip, StripDriver, Wiring, WledStrip
from tests.hardware.fakes.wled import OWN_EFFECT_AFTER
from tests.serving import eventually

RED, BLUE, OFF = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def test_it_follows_the_pixels_recovers_from_a_fault_and_ends_dark(bus, caplog):
    pixels = [RED, RED]
    with closing(StripDriver(lambda: SpiStrip(Wiring("RGB")), lambda: list(pixels), 0.01)) as driver:
        assert driver.first_fault(60) is None
        assert bus.frames[-1] == [RED, RED]
        bus.error, pixels[0] = OSError(errno.EIO, "Input/output error"), BLUE
        assert "Input/output error" in str(eventually(lambda: driver.fault))
        bus.error = None
        eventually(lambda: driver.fault is None)
        assert bus.frames[-1] == [BLUE, RED]
    eventually(lambda: bus.open_handles == 0)
    assert bus.frames[-1] == [OFF, OFF]
    assert len(caplog.records) == 1


def test_an_unchanged_frame_is_sent_again_before_wled_resumes_its_own_effect(wled, monkeypatch):
    now, sent_at = [0.0], []
    monkeypatch.setattr("hardware.strips.driver.time", SimpleNamespace(monotonic=lambda: now[0]))

    def pixels():
        now[0] += 0.25
        return [RED]

    class Timed(WledStrip):
        def show(self, pixels):
            sent_at.append(now[0])
            super().show(pixels)

    with closing(StripDriver(lambda: Timed(wled.address, Wiring()), pixels)):
        assert [wled.frame() for _ in range(4)] == [[RED]] * 4
    assert 2 * (sent_at[3] - sent_at[2]) < OWN_EFFECT_AFTER, "one lost packet must not be enough"


def test_a_hung_strip_does_not_stop_closing():
    showing, freed = threading.Event(), threading.Event()
    strip = SimpleNamespace(show=lambda pixels: (showing.set(), freed.wait()), close=lambda: None)
    driver = StripDriver(lambda: strip, lambda: [RED])
    assert showing.wait(60)
    driver.close()
    freed.set()
