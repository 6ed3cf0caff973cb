"""picamera2 0.3.38, with the sensor modes that `rpicam-hello --list-cameras` reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np


def _mode(size, crop, bit_depth=10):
    return {"size": size, "crop_limits": crop, "bit_depth": bit_depth}


MODES = {
    "imx708": [
        _mode((1536, 864), (768, 432, 3072, 1728)),
        _mode((2304, 1296), (0, 0, 4608, 2592)),
        _mode((4608, 2592), (0, 0, 4608, 2592)),
    ],
    "imx219": [
        _mode((1640, 1232), (0, 0, 3280, 2464), 8),
        _mode((640, 480), (1000, 752, 1280, 960)),
        _mode((1640, 1232), (0, 0, 3280, 2464)),
        _mode((1920, 1080), (680, 692, 1920, 1080)),
        _mode((3280, 2464), (0, 0, 3280, 2464)),
    ],
    "imx477": [
        _mode((2028, 1520), (0, 0, 4056, 3040), 8),
        _mode((2028, 1520), (0, 0, 4056, 3040)),
        _mode((1332, 990), (696, 528, 2664, 1980)),
        _mode((2028, 1080), (0, 440, 4056, 2160), 12),
        _mode((2028, 1520), (0, 0, 4056, 3040), 12),
        _mode((4056, 3040), (0, 0, 4056, 3040), 12),
    ],
}
_CONTROLS = {
    "AeFlickerMode": int,
    "AeFlickerPeriod": int,
    "AnalogueGain": float,
    "AwbEnable": bool,
    "ColourGains": tuple,
    "ExposureTime": int,
    "FrameDurationLimits": tuple,
}
_FOCUS_CONTROLS = {"AfMode": int, "AfTrigger": int, "LensPosition": float}


@dataclass
class Sensor:
    """The camera on the end of the ribbon. Tests change it, and read what was done to it."""

    model: str = "imx708"
    scene: np.ndarray = field(default_factory=lambda: np.full((9, 16, 3), (200, 100, 50), np.uint8))
    """Blue, green and red."""
    plugged_in: bool = True
    loose: bool = False
    in_use: bool = False
    can_focus: bool = True
    scan_frames: int = 114
    """What a full autofocus scan of a plain tray takes."""
    exposure: int = 23_000
    controls: dict = field(default_factory=dict)
    configuration: dict | None = None

    def module(self) -> SimpleNamespace:
        return SimpleNamespace(Picamera2=type("Picamera2", (_Picamera2,), {"sensor": self}))


class _Picamera2:
    sensor: Sensor

    @classmethod
    def global_camera_info(cls):
        webcam = {"Model": "Webcam", "Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0", "Num": 1}
        module = {"Model": cls.sensor.model, "Id": "/base/axi/pcie@120000/rp1/i2c@88000/cam@1a", "Num": 0}
        return [module, webcam] if cls.sensor.plugged_in else [webcam]

    def __init__(self, camera_num=0):
        assert "/usb" not in self.global_camera_info()[camera_num]["Id"]
        if self.sensor.in_use:
            cause = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from cause
        self.sensor.in_use = True
        self.camera_controls = _CONTROLS | (_FOCUS_CONTROLS if self.sensor.model == "imx708" else {})
        self._started = self._abandoned_job = False

    @property
    def sensor_modes(self):
        if self._started:
            raise RuntimeError("Camera must be stopped before configuring")
        return MODES[self.sensor.model]

    def create_video_configuration(self, main, *, buffer_count=6, controls=None, queue=True, sensor=None):
        main = {"format": "XBGR8888", "size": (1280, 720)} | main
        return {"main": main, "controls": controls or {}, "queue": queue, "sensor": sensor or {}}

    def configure(self, camera_config):
        self.set_controls(camera_config["controls"])
        self.sensor.configuration = camera_config

    def start(self):
        assert self.sensor.configuration
        self._started = True

    def set_controls(self, controls):
        for name, value in controls.items():
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
            if not isinstance(value, self.camera_controls[name]):
                raise RuntimeError(f"Unable to cast Python instance of type {type(value)} to C++ type")
        self.sensor.controls.update(controls)

    @contextmanager
    def captured_request(self, wait=None) -> Iterator[SimpleNamespace]:
        self._wait(wait)
        yield SimpleNamespace(make_array=self._make_array)

    def capture_metadata(self, wait=None):
        self._wait(wait)
        metadata = {"ExposureTime": self.sensor.exposure, "AnalogueGain": 2.0, "ColourGains": (1.8, 1.6)}
        return metadata | ({"LensPosition": 2.9} if "AfMode" in self.camera_controls else {})

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": 1})
        self._wait(wait)
        if self.sensor.scan_frames * self.sensor.controls["FrameDurationLimits"][0] / 1e6 > wait:
            self._abandoned_job = True
            raise TimeoutError
        return self.sensor.can_focus

    def cancel_all_and_flush(self):
        self._abandoned_job = False

    def close(self):
        assert not self._abandoned_job, "the real one would block for ever"
        self._started = self.sensor.in_use = False

    def _wait(self, wait):
        assert self._started, "the real one would block for ever"
        assert wait not in (None, True, 0), "the real one would block for ever, or return a job"
        if self.sensor.loose or self._abandoned_job:  # jobs run one at a time
            self._abandoned_job = True
            raise TimeoutError

    def _make_array(self, name):
        stream = self.sensor.configuration[name]
        (width, height), scene = stream["size"], self.sensor.scene
        rows = np.arange(height) * scene.shape[0] // height
        columns = np.arange(width) * scene.shape[1] // width
        frame = scene[rows][:, columns]
        if stream["format"] == "RGB888":
            return frame
        return np.dstack([frame[..., ::-1], np.full((height, width), 255, np.uint8)])
