"""MJPEG over HTTP, on one connection, since a phone app such as DroidCam allows one viewer.

FFmpeg would need a first boundary, which ESP32-CAM sketches omit, knows only MD5 digests, and would follow a
redirect or a playlist out of the local network.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request
from urllib.parse import SplitResult, unquote

import cv2
import numpy as np

_START, _END, _SCAN = b"\xff\xd8\xff", b"\xff\xd9", b"\xff\xda"
_AFTER_SCAN = re.compile(re.escape(_END) + b"|" + re.escape(_START))
_LONGEST_PART = 16 * 2**20


class MjpegCapture:
    """Used as OpenCV's capture is: every frame is grabbed, and only those retrieved are decoded."""

    def __init__(self, url: SplitResult, timeout: float) -> None:
        """Raises `OSError` unless `url` serves a stream."""
        try:
            self._response = _open(url, timeout)
        except (HTTPException, ValueError) as error:
            raise OSError from error
        if self._response.headers.get_content_maintype() != "multipart":
            self._response.close()
            raise OSError
        self._jpegs = jpegs_in(iter(lambda: self._response.read1(2**16), b""))
        self._grabbed = b""

    def grab(self) -> bool:
        try:
            self._grabbed = next(self._jpegs)
        except (OSError, HTTPException, StopIteration):
            return False
        return True

    def retrieve(self) -> tuple[bool, Any]:
        frame = cv2.imdecode(np.frombuffer(self._grabbed, np.uint8), cv2.IMREAD_COLOR)
        return frame is not None, frame

    def release(self) -> None:
        self._response.close()


def jpegs_in(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """By their own markers, since cameras get boundaries and lengths wrong in many ways."""
    held = bytearray()
    for chunk in chunks:
        held += chunk
        while (start := held.find(_START)) >= 0 and (end := _end_of_jpeg(held, start)):
            yield bytes(held[start:end]) + _END
            del held[:end]
        if len(held) > _LONGEST_PART:
            return


def _end_of_jpeg(held: bytearray, start: int) -> int | None:
    """Where its end marker is, or else the next JPEG. Headers are skipped, as they may hold a thumbnail."""
    place = start + 2
    while held[place : place + 1] == b"\xff" and held[place : place + 2] != _SCAN:
        if place + 4 > len(held):
            return None
        place += 1 if held[place + 1] == 0xFF else 2 + int.from_bytes(held[place + 2 : place + 4])
    found = _AFTER_SCAN.search(held, place)
    return found.start() if found else None


class _DigestAuthHandler(request.HTTPDigestAuthHandler):
    """Python knows SHA-256 only from 3.14."""

    def get_algorithm_impls(self, algorithm: str) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        if algorithm.upper() != "SHA-256":
            return super().get_algorithm_impls(algorithm.upper())

        def digest(*parts: str) -> str:
            return hashlib.sha256(":".join(parts).encode()).hexdigest()

        return digest, digest


def _open(url: SplitResult, timeout: float) -> HTTPResponse:
    """With no handler for redirects or proxies."""
    bare = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    passwords = request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, bare, unquote(url.username or ""), unquote(url.password or ""))
    opener = request.OpenerDirector()
    for handler in (
        request.HTTPHandler(),
        request.HTTPErrorProcessor(),
        _DigestAuthHandler(passwords),
        request.HTTPBasicAuthHandler(passwords),
        request.HTTPDefaultErrorHandler(),
    ):
        opener.add_handler(handler)
    response: HTTPResponse = opener.open(bare, timeout=timeout)
    return response
