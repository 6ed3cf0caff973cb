"""The child's copy of the profile, and the reader made from it."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

from vision.calibration.profile import Profile
from vision.calibration.profile_file import NewerProfileError, ProfileError, load_profile, save_profile
from vision.files import move
from vision.reader import Reader

log = logging.getLogger(__name__)

_FIRST_DELAY, _LONGEST_DELAY = 300, 3600
"""Seconds for which what sure throws taught may go unsaved. It doubles each time, to spare an SD card."""


class ProfileStore:
    """Follows the profile file, which a restore or `companion calibrate` may replace at any time."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.path = path
        self.error: ProfileError | None = None
        self._clock = clock
        self._delay = _FIRST_DELAY
        self._due: float | None = None
        self._load()

    @property
    def stale(self) -> bool:
        return self._stamp != self._stamp_now()

    def refresh(self) -> None:
        if self.stale:
            self._load()

    def save(self, profile: Profile) -> None:
        """Raises `ProfileError`, and changes nothing, if the file cannot be written."""
        if self.error and not isinstance(self.error, NewerProfileError) and self.path.is_file():
            move(self.path, self.path.with_name(f"{self.path.name}.damaged"))
        save_profile(profile, self.path)
        self._stamp, self.error, self._due = self._stamp_now(), None, None
        self._adopt(profile)

    def keep(self, profile: Profile, *, urgent: bool) -> None:
        """Use what play has taught, even if it cannot be saved. Unless `urgent`, `save_if_due` saves it."""
        self._adopt(profile)
        if urgent:
            self._due = self._clock()
        elif self._due is None:
            self._due = self._clock() + self._delay
            self._delay = min(2 * self._delay, _LONGEST_DELAY)

    def save_if_due(self, *, stopping: bool = False) -> None:
        """An unreadable profile is left for the host to restore, or to replace by calibrating."""
        if self._due is None or (self._clock() < self._due and not stopping) or self.error or self.stale:
            return
        try:
            self.save(self.profile)
        except (ProfileError, OSError) as error:
            log.warning("%s", error)
            self._due = self._clock() + _LONGEST_DELAY

    def _load(self) -> None:
        self._stamp, self._due = self._stamp_now(), None
        self.error = None
        try:
            self._adopt(load_profile(self.path) if self._stamp else Profile())
        except ProfileError as error:
            log.warning("%s", error)
            self.error = error
            self._adopt(Profile())

    def _adopt(self, profile: Profile) -> None:
        self.profile, self.reader = profile, Reader(profile)

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
