"""A whole Pi of fakes. Run as a module, it is the `companion` command on that Pi.

A test and the processes under test share a folder. The only `systemctl` on the PATH is a fake.
"""

import errno
import json
import os
import sys
import threading
import time
from functools import partial
from pathlib import Path

import numpy as np
from gpiozero.pins.mock import MockFactory

from tests.hardware.fakes.picamera2 import Sensor
from tests.hardware.fakes.spidev import Bus
from tests.hardware.fakes.webcam import Webcam

COMMAND = (sys.executable, "-m", "tests.hardware.fakes.pretend_pi")
_HERE = Path(__file__).parent


class PretendPi:
    def __init__(self, root, model="Raspberry Pi 5 Model B Rev 1.0"):
        self.root = root
        self.write("proc/device-tree/model", f"{model}\0")
        self.write("dev/spidev0.0")
        self.write("frames")
        self.command("systemctl", f'echo "$*" >"{root}/systemctl-was-told"')
        self.command("vcgencmd", "echo throttled=0x0")
        self.show(np.full((9, 16, 3), 90, np.uint8))
        self.environment = os.environ | {
            "PATH": str(root / "bin"),
            "PRETEND_PI": str(root),
            "PYTHONPATH": os.pathsep.join(map(str, (_HERE / "site", _HERE.parents[2]))),
        }

    def write(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def command(self, name, script):
        self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
        (self.root / "bin" / name).chmod(0o755)

    def show(self, scene):
        """Put this in front of the camera."""
        np.save(self.root / "next.npy", scene)
        (self.root / "next.npy").replace(self.root / "scene.npy")

    def frames_taken(self):
        return (self.root / "frames").stat().st_size

    def strip(self):
        """What the strip on SPI last latched."""
        path = self.root / "strip.json"
        return [tuple(pixel) for pixel in json.loads(path.read_text())] if path.exists() else []


def _shared(name):
    return Path(os.environ["PRETEND_PI"], name)


def _from_elsewhere(read):
    return property(lambda self: read(), lambda self, default: None)


def _film():
    time.sleep(0.05)
    with _shared("frames").open("a") as tally:
        tally.write(".")
    return np.load(_shared("scene.npy"))


class SharedSensor(Sensor):
    loose = _from_elsewhere(lambda: _shared("loose-ribbon").exists())
    plugged_in = _from_elsewhere(lambda: not _shared("no-camera-module").exists())
    scene = _from_elsewhere(_film)


class SharedWebcam(Webcam):
    plugged_in = _from_elsewhere(lambda: _shared("usb-port").read_text() == "webcam")

    def __call__(self, index, api):
        _shared("webcam-was-opened").touch()
        return super().__call__(index, api)


class SharedBus(Bus):
    error = _from_elsewhere(
        lambda: None if _shared("dev/spidev0.0").exists() else OSError(errno.ENOENT, "No such file")
    )

    def latch(self, pixels):
        _shared("strip.new").write_text(json.dumps(pixels))
        _shared("strip.new").replace(_shared("strip.json"))


def _press_buttons(header):
    """Each line of standard input is `down` or `up`, and a GPIO number."""
    with open(0, closefd=False) as lines:
        for line in lines:
            level, number = line.split()
            pin = header.pin(int(number))
            pin.drive_low() if level == "down" else pin.drive_high()


def main():
    from hardware import buttons, computer

    header = MockFactory()
    sys.modules["spidev"] = SharedBus().module()
    computer.Computer = partial(computer.Computer, _shared(""))
    buttons.open_pins = lambda: header
    threading.Thread(target=_press_buttons, args=(header,), daemon=True).start()

    from companion.cli import main as companion

    companion()


if __name__ == "__main__":
    main()
