"""Feeds a strip from a thread of its own, so that a slow or broken one delays nobody."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import closing

from hardware.errors import DeviceError
from hardware.strips.strip import Pixels, Strip

log = logging.getLogger(__name__)

_PERIOD = 1 / 25
_REFRESH = 1.0  # WLED goes back to its own effect after 2.5 s of silence


class StripDriver:
    """Shows whatever `pixels` returns until closed, opening the strip again after each fault."""

    def __init__(
        self, open_strip: Callable[[], Strip], pixels: Callable[[], Pixels], retry_seconds: float = 2.0
    ) -> None:
        self.fault: DeviceError | None = None
        self._open_strip = open_strip
        self._pixels = pixels
        self._retry_seconds = retry_seconds
        self._stopped = threading.Event()
        self._tried = threading.Event()
        self._thread = threading.Thread(target=self._run, name="strip", daemon=True)
        self._thread.start()

    def first_fault(self, timeout: float = 1.0) -> DeviceError | None:
        """`fault`, once the strip has been tried."""
        self._tried.wait(timeout)
        return self.fault

    def close(self) -> None:
        """Turn the strip off, unless it hangs."""
        self._stopped.set()
        self._thread.join(1.0)

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                with closing(self._open_strip()) as strip:
                    self._feed(strip)
            except DeviceError as error:
                if str(error) != str(self.fault):
                    log.warning("%s", error)
                self.fault = error
            except Exception:
                log.exception("The strip could not be drawn")
            self._tried.set()
            self._stopped.wait(self._retry_seconds)

    def _feed(self, strip: Strip) -> None:
        shown = self._pixels()
        strip.show(shown)
        # The second frame follows at once: a network reports a refusal only on the next send.
        shown_at = -math.inf
        longest = len(shown)
        while not self._stopped.wait(_PERIOD):
            pixels = self._pixels()
            if pixels != shown or time.monotonic() - shown_at >= _REFRESH:
                strip.show(pixels)
                shown, shown_at, longest = pixels, time.monotonic(), max(longest, len(pixels))
                self.fault = None
                self._tried.set()
        strip.show([(0, 0, 0)] * longest)
