"""An MJPEG or RTSP stream on the local network, through OpenCV's FFmpeg."""

import os
from http.client import HTTPException
from urllib import request
from urllib.parse import SplitResult, unquote

import cv2

from hardware.cameras.capture import LiveCapture
from hardware.cameras.stream_address import StreamAddress
from hardware.errors import DeviceError

_OPEN_SECONDS = 15  # FFmpeg studies some 20 frames first

# A lost UDP packet smears the picture. OpenCV 4.11 ignores every other option given here.
os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # FFmpeg's messages would show the password


class StreamCamera(LiveCapture):
    frame_timeout = 5.0  # Wi-Fi pauses for longer than a cable does

    def __init__(self, address: StreamAddress) -> None:
        self.name = str(address)
        url = address.resolved()
        if url is None or (url.scheme == "http" and not _serves_mjpeg(url)):
            raise self._unopened()
        os.environ["no_proxy"] = "*"
        cv2.setLogLevel(0)
        settings = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_SECONDS * 1000),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(self.frame_timeout * 1000)),
            *(cv2.CAP_PROP_N_THREADS, 1),  # each further thread holds a frame back
        ]
        capture = cv2.VideoCapture(url.geturl(), cv2.CAP_FFMPEG, settings)
        if not capture.isOpened():
            raise self._unopened()
        super().__init__(capture)

    def _unopened(self) -> DeviceError:
        return DeviceError(
            "There is no MJPEG or RTSP stream at %(address)s. Check the camera's power, "
            "and the whole address and password.",
            address=self.name,
        )

    def _stalled(self) -> DeviceError:
        return DeviceError(
            "The stream at %(address)s has stopped. Check the camera's power and its Wi-Fi.",
            address=self.name,
        )


def _serves_mjpeg(url: SplitResult) -> bool:
    """FFmpeg would follow a redirect or a playlist, even out of the local network. This follows neither."""
    bare = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    passwords = request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, bare, unquote(url.username or ""), unquote(url.password or ""))
    opener = request.OpenerDirector()
    for handler in (
        request.HTTPHandler(),
        request.HTTPErrorProcessor(),
        request.HTTPDigestAuthHandler(passwords),
        request.HTTPBasicAuthHandler(passwords),
        request.HTTPDefaultErrorHandler(),
    ):
        opener.add_handler(handler)
    try:
        with opener.open(bare, timeout=StreamCamera.frame_timeout) as response:
            return bool(response.headers.get_content_maintype() == "multipart")
    except (OSError, HTTPException, ValueError):
        return False
