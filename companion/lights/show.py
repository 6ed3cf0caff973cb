"""What the strip shows now, for the strip itself and for its picture on the table screen."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from companion.lights import colours
from companion.lights.colours import Pixels
from companion.lights.render import Scene, render
from companion.lights.settings import StripSettings
from companion.lights.stretches import StretchLabel, labels

SHORTEST_SCENE = 0.34
"""Seconds. However fast the game changes, the strip then flashes fewer than three times a second."""
LONGEST_HOLD = 4.0
"""A hand left in the tray must not freeze the lights."""
LONGEST_PROBE = 120.0
"""Nor must a set-up page that was left open."""


class Lights:
    """Has no thread and does no I/O: whoever wants the pixels asks for them, from any thread."""

    def __init__(
        self,
        scene: Callable[[], Scene],
        settings: StripSettings | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.settings = settings or StripSettings()
        self._current_scene = scene
        self._clock = clock
        self._lock = threading.Lock()
        self._scene = Scene()
        self._changed_at = -math.inf
        self._held_since: float | None = None
        self._asked_at = clock()
        self._seconds = 0.0
        self._probe: tuple[Pixels, float] | None = None

    def configure(self, settings: StripSettings) -> None:
        self.settings = settings

    @property
    def pixels(self) -> Pixels:
        """From the plug onwards, before brightness and the current cap."""
        with self._lock:
            now, settings = self._clock(), self.settings
            self._advance(now)
            if self._probe and now < self._probe[1]:
                return (self._probe[0] + (colours.OFF,) * settings.length)[: settings.length]
            return render(self._scene, settings, self._seconds)

    @property
    def labels(self) -> list[StretchLabel]:
        """Whose each part is, for the picture on the table screen."""
        with self._lock:
            seats = len(self._current_scene().players)
        return labels(self.settings, seats) if seats else []

    def probe(self, pixels: Pixels | None, seconds: float = LONGEST_PROBE) -> None:
        """Show these for a while instead of the game, or go back to the game."""
        with self._lock:
            self._probe = None if pixels is None else (pixels, self._clock() + seconds)

    def _advance(self, now: float) -> None:
        elapsed, self._asked_at = now - self._asked_at, now
        scene = self._current_scene()
        if not scene.reading:
            self._held_since = None
        elif self._held_since is None:
            self._held_since = now
        if self._held_since is not None and now - self._held_since < LONGEST_HOLD:
            return
        if not scene.reading:
            self._seconds += elapsed
        scene = replace(scene, reading=False)
        if scene != self._scene and now - self._changed_at >= SHORTEST_SCENE:
            self._scene, self._changed_at = scene, now
