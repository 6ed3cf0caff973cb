from tests.hardware.fakes.fixtures import bus, clock, header, sensor, webcam, wled

__all__ = ["bus", "clock", "header", "sensor", "webcam", "wled"]
