"""A Raspberry Pi camera module, through picamera2."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from hardware.cameras.base import FRAME_TIMEOUT, Camera, Frame
from hardware.errors import DeviceError

_WIDEST = 1920
_NARROWEST = 1280
_FRAME_MICROSECONDS = 50_000  # a whole number of flickers at both 50 and 60 Hz
_SLOW_TIMEOUT = 5.0
_FOCUS_TIMEOUT = 12.0  # a full scan of a plain tray takes about 114 frames
_SETTLING_FRAMES = 10

# libcamera's enumerations, which picamera2 accepts as numbers.
_FOCUS_MANUAL, _FOCUS_CONTINUOUS = 0, 2
_FOCUS_CANCEL = 1
_FLICKER_MANUAL = 1
_AUTOMATIC = 0


def find_pi_camera() -> int | None:
    """The number of the first camera module. libcamera lists webcams too, but OpenCV drives those better."""
    try:
        cameras = _picamera2().global_camera_info()
    except DeviceError:
        return None
    return next((number for number, info in enumerate(cameras) if "/usb" not in info["Id"]), None)


class PiCamera(Camera):
    def __init__(self, mains_hz: int | None = None) -> None:
        picamera2 = _picamera2()
        number = find_pi_camera()
        if number is None:
            raise DeviceError(
                "No Pi camera was found. Switch the Pi off and push both ends of the ribbon cable home."
            )
        self.name = str(picamera2.global_camera_info()[number].get("Model", "Pi camera"))
        self._flicker = round(1e6 / (2 * mains_hz)) if mains_hz else None
        self._timeout = _SLOW_TIMEOUT
        try:
            self._camera = picamera2(number)
        except (RuntimeError, IndexError) as error:
            raise DeviceError(
                "The Pi camera is busy. Close the program that is using it (%(cause)s).",
                cause=str(error.__cause__ or error),
            ) from error
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def read(self) -> tuple[Frame, float]:
        with _reporting_faults(), self._camera.captured_request(wait=self._timeout) as request:
            self._timeout = FRAME_TIMEOUT
            return request.make_array("main"), time.monotonic()

    def lock(self) -> dict[str, float]:
        with _reporting_faults():
            focused = self._has("AfMode") and self._focus()
            for _ in range(_SETTLING_FRAMES):
                metadata = self._camera.capture_metadata(wait=FRAME_TIMEOUT)
        exposure, gain = self._without_flicker(metadata["ExposureTime"], metadata["AnalogueGain"])
        locked = {"exposure": exposure, "gain": gain}
        if "ColourGains" in metadata:
            locked["red"], locked["blue"] = metadata["ColourGains"]
        if focused:  # a bare tray may offer nothing to focus on, and then the lens had better go on trying
            locked["lens"] = metadata["LensPosition"]
        self.restore(locked)
        return locked

    def restore(self, locked: Mapping[str, float]) -> None:
        controls: dict[str, object] = {
            "ExposureTime": round(locked.get("exposure", _AUTOMATIC)),
            "AnalogueGain": float(locked.get("gain", _AUTOMATIC)),
            "AwbEnable": True,
            "AfMode": _FOCUS_CONTINUOUS,
        }
        if "red" in locked and "blue" in locked:
            controls |= {"AwbEnable": False, "ColourGains": (locked["red"], locked["blue"])}
        if "lens" in locked:
            controls |= {"AfMode": _FOCUS_MANUAL, "LensPosition": locked["lens"]}
        with _reporting_faults():
            self._camera.set_controls(self._advertised(controls))

    def close(self) -> None:
        with suppress(RuntimeError, OSError):
            self._camera.cancel_all_and_flush()  # or closing would queue behind a capture that timed out
            self._camera.close()

    def _start(self) -> None:
        controls: dict[str, object] = {
            "FrameDurationLimits": (_FRAME_MICROSECONDS, _FRAME_MICROSECONDS),
            "AfMode": _FOCUS_CONTINUOUS,
        }
        if self._flicker:
            controls |= {"AeFlickerMode": _FLICKER_MANUAL, "AeFlickerPeriod": self._flicker}
        with _reporting_faults():
            mode = _full_view_mode(self._camera.sensor_modes)
            configuration = self._camera.create_video_configuration(
                main={"format": "RGB888", "size": _output_size(*mode["size"])},  # bytes in B, G, R order
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls=self._advertised(controls),
                buffer_count=4,
                queue=False,
            )
            self._camera.configure(configuration)
            self._camera.start()

    def _focus(self) -> bool:
        try:
            return bool(self._camera.autofocus_cycle(wait=_FOCUS_TIMEOUT))
        except TimeoutError:  # if the cable is to blame, the next capture says so
            self._camera.cancel_all_and_flush()
            self._camera.set_controls({"AfTrigger": _FOCUS_CANCEL})
            return False

    def _without_flicker(self, exposure: float, gain: float) -> tuple[float, float]:
        """The same brightness from a whole number of flickers, unless the light is too strong for one."""
        if not self._flicker or exposure < self._flicker:
            return exposure, gain
        whole = int(exposure / self._flicker + 0.02) * self._flicker  # sensors fall a line or two short
        return whole, gain * exposure / whole

    def _has(self, control: str) -> bool:
        return control in self._camera.camera_controls

    def _advertised(self, controls: Mapping[str, object]) -> dict[str, object]:
        return {name: value for name, value in controls.items() if self._has(name)}


def _picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise DeviceError("picamera2 is not installed. Run the installer again.") from error
    except ValueError as error:
        raise DeviceError(
            "picamera2 does not match this NumPy. Run the installer again: it keeps the system's NumPy."
        ) from error
    return Picamera2


def _full_view_mode(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """Of the modes that see the most (small ones often crop), the smallest sharp one, with the most bits."""

    def view(mode: Mapping[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    widest = max(map(view, modes))
    full = [mode for mode in modes if view(mode) >= 0.95 * widest]
    return min(full, key=lambda mode: (mode["size"][0] < _NARROWEST, mode["size"][0], -mode["bit_depth"]))


def _output_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1, _WIDEST / width)
    return round(width * scale / 2) * 2, round(height * scale / 2) * 2


@contextmanager
def _reporting_faults() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise DeviceError(
            "The Pi camera sends no pictures. Switch the Pi off and push both ends of the ribbon cable home."
        ) from error
    except RuntimeError as error:
        raise DeviceError("The Pi camera failed (%(cause)s). Restart the Pi.", cause=str(error)) from error
