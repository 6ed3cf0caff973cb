"""An MJPEG or RTSP stream on the local network."""

from urllib.parse import SplitResult

import cv2

from hardware.cameras.capture import LiveCapture
from hardware.cameras.ffmpeg import configure_ffmpeg
from hardware.cameras.mjpeg import MjpegCapture
from hardware.cameras.stream_address import StreamAddress
from hardware.errors import DeviceError

_OPEN_SECONDS = 15  # FFmpeg studies some 20 frames first

configure_ffmpeg()


class StreamCamera(LiveCapture):
    frame_timeout = 5.0  # Wi-Fi pauses for longer than a cable does

    def __init__(self, address: StreamAddress) -> None:
        self.name = str(address)
        url = address.resolved()
        if url is None:
            raise self._unopened()
        try:
            capture = (MjpegCapture if url.scheme == "http" else _open_rtsp)(url, self.frame_timeout)
        except OSError:
            may_want_sha256 = url.scheme == "rtsp" and url.password
            # The cause may show the password.
            raise (self._not_logged_in() if may_want_sha256 else self._unopened()) from None
        super().__init__(capture)

    def _unopened(self) -> DeviceError:
        return DeviceError(
            "There is no MJPEG or RTSP stream at %(address)s. Check the camera's power, "
            "the whole address and password, and that nothing else is watching it.",
            address=self.name,
        )

    def _not_logged_in(self) -> DeviceError:
        """FFmpeg has no SHA-256 digest, and OpenCV does not say why a stream failed to open."""
        return DeviceError(
            "There is no RTSP stream at %(address)s. Check the camera's power, the whole address and "
            "password, and that nothing else is watching it. If its RTSP login is set to SHA-256, "
            "choose MD5, or use its MJPEG address.",
            address=self.name,
        )

    def _stalled(self) -> DeviceError:
        return DeviceError(
            "The stream at %(address)s has stopped. Check the camera's power and its Wi-Fi.",
            address=self.name,
        )


def _open_rtsp(url: SplitResult, timeout: float) -> cv2.VideoCapture:
    cv2.setLogLevel(0)
    settings = [
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_SECONDS * 1000),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(timeout * 1000)),
        *(cv2.CAP_PROP_N_THREADS, 1),  # each further thread holds a frame back
    ]
    capture = cv2.VideoCapture(url.geturl(), cv2.CAP_FFMPEG, settings)
    if not capture.isOpened():
        raise OSError
    return capture
