"""Each fixture plugs one fake in. A `conftest.py` imports those that its folder needs."""

import sys
from contextlib import closing

import cv2
import pytest
from gpiozero.pins.mock import MockFactory

from hardware.cameras.base import Clock
from tests.hardware.fakes.picamera2 import Sensor
from tests.hardware.fakes.spidev import Bus
from tests.hardware.fakes.webcam import Webcam
from tests.hardware.fakes.wled import Controller


@pytest.fixture
def sensor(monkeypatch):
    sensor = Sensor()
    monkeypatch.setitem(sys.modules, "picamera2", sensor.module())
    return sensor


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", webcam)
    yield webcam
    webcam.running.set()


@pytest.fixture
def bus(monkeypatch, tmp_path):
    bus = Bus()
    monkeypatch.setitem(sys.modules, "spidev", bus.module())
    monkeypatch.setattr("hardware.strips.spi._BUFFER_SIZE", tmp_path / "bufsiz")
    return bus


@pytest.fixture
def wled():
    with closing(Controller()) as controller:
        yield controller


class Header(MockFactory):
    def tap(self, number):
        self.pin(number).drive_low()
        self.pin(number).drive_high()


@pytest.fixture
def header(monkeypatch):
    header = Header()
    monkeypatch.setattr("hardware.buttons.open_pins", lambda: header)
    yield header
    header.reset()


@pytest.fixture
def clock():
    """Time that passes only in sleep."""
    now = [100.0]

    def sleep(seconds):
        assert seconds >= 0
        now[0] += seconds

    return Clock(lambda: now[0], sleep)
