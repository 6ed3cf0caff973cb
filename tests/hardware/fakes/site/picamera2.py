"""On the path of a pretend Pi, since the camera's process imports picamera2 afresh."""

from tests.hardware.fakes.pretend_pi import SharedSensor

Picamera2 = SharedSensor("imx219").module().Picamera2
