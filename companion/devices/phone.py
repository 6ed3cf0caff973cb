"""The phone that acts as the camera: which one it is, and the limits on what it sends."""

import time
from collections import deque
from collections.abc import Callable
from io import BytesIO
from threading import Lock

from companion.games.messages import RefusalError, say
from companion.games.validation import InputError
from hardware.cameras.relay import FrameRelay

LARGEST_FRAME = 2**20
"""Bytes."""
LONGEST_SIDE = 1920
SHORTEST_SIDE = 240
FRAMES_A_SECOND = 30


class ReplacedError(RefusalError):
    """Another phone is the camera now."""


class TooFastError(RefusalError):
    pass


class PictureWantedError(RefusalError):
    """The phone says that its last picture stands, but the table has none."""


class PhoneReceiver:
    def __init__(self, on_connect: Callable[[], None], clock: Callable[[], float] = time.monotonic) -> None:
        self.relay = FrameRelay()
        self._on_connect = on_connect
        self._clock = clock
        self._lock = Lock()
        self._sender = ""
        self._arrivals: deque[float] = deque(maxlen=FRAMES_A_SECOND)

    def receive(self, sender: str, jpeg: bytes, *, still: bool, take_over: bool = False) -> None:
        """An empty `jpeg` says that the last picture stands."""
        with self._lock:
            self._count_arrival()
            unbroken = self.relay.is_live and sender == self._sender
            if self.relay.is_live and not (unbroken or take_over):
                raise ReplacedError(say("Another phone is the camera now."))
            if jpeg:
                _check(jpeg)
            elif not unbroken:
                raise PictureWantedError(say("The table needs a new picture."))
            self._sender = sender
            self.relay.put(jpeg or None, still=still, reconnected=not unbroken)
        if not unbroken:
            self._on_connect()

    def _count_arrival(self) -> None:
        now = self._clock()
        if len(self._arrivals) == FRAMES_A_SECOND and now - self._arrivals[0] < 1:
            raise TooFastError(say("At most %(count)s pictures a second are taken.", count=FRAMES_A_SECOND))
        self._arrivals.append(now)


def _check(jpeg: bytes) -> None:
    """By its header alone. Only the camera's process decodes it."""
    from PIL.JpegImagePlugin import JpegImageFile  # no phone, no Pillow

    try:
        size = JpegImageFile(BytesIO(jpeg)).size
    except (OSError, SyntaxError):
        size = (0, 0)
    if min(size) < SHORTEST_SIDE or max(size) > LONGEST_SIDE:
        raise InputError(
            say(
                "A picture must be a JPEG of %(least)s to %(most)s pixels a side.",
                least=SHORTEST_SIDE,
                most=LONGEST_SIDE,
            )
        )
