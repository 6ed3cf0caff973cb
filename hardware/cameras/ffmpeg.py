"""The settings of OpenCV's FFmpeg, which it takes only from the environment."""

import ctypes
import os
import sys

_SETTINGS = {
    # A lost UDP packet smears the picture. OpenCV 4.11 ignores every other option given here.
    "OPENCV_FFMPEG_CAPTURE_OPTIONS": "rtsp_transport;tcp",
    # Its messages could show a password, and give a second account of a broken file.
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
}


def configure_ffmpeg() -> None:
    """Call before opening anything, since OpenCV reads the log level only once."""
    for name, default in _SETTINGS.items():
        value = os.environ.setdefault(name, default)
        if sys.platform == "win32":  # there it uses an older C library, with its own copy of the environment
            ctypes.cdll.msvcrt._wputenv(f"{name}={value}")
