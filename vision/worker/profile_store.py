"""The child's copy of the profile, and the readers made from it."""

import logging
from functools import cached_property
from pathlib import Path

from vision.calibration.profile import Profile
from vision.calibration.profile_file import NewerProfileError, ProfileError, load_profile, save_profile
from vision.camera import Frame
from vision.dice import Reading
from vision.reader import Reader
from vision.tracking import TrayLayout
from vision.tracking.small_frame import SmallFrame

log = logging.getLogger(__name__)


class ProfileStore:
    """Follows the profile file, which a restore or `companion calibrate` may replace at any time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.in_use = True
        self._load()

    @cached_property
    def plain_reader(self) -> Reader:
        return Reader(None)

    @property
    def layout(self) -> TrayLayout:
        return TrayLayout(self.profile.outline, self.profile.zones)

    @property
    def stale(self) -> bool:
        return self._stamp != self._stamp_now()

    def read(self, frame: Frame) -> Reading:
        return (self.reader if self.in_use else self.plain_reader).read(frame)

    def refresh(self) -> None:
        if self.stale:
            self._load()

    def save(self, profile: Profile) -> None:
        """Raises `ProfileError`, and changes nothing, if the file cannot be written."""
        if self.error and not isinstance(self.error, NewerProfileError) and self.path.is_file():
            self.path.replace(self.path.with_name(f"{self.path.name}.damaged"))
        save_profile(profile, self.path)
        self._stamp = self._stamp_now()
        self._adopt(profile, None)

    def _load(self) -> None:
        self._stamp = self._stamp_now()
        try:
            self._adopt(load_profile(self.path) if self._stamp else Profile(), None)
        except ProfileError as error:
            log.warning("%s", error)
            self._adopt(Profile(), error)

    def _adopt(self, profile: Profile, error: ProfileError | None) -> None:
        self.profile = profile
        self.error = error
        self.reader = Reader(profile)
        self.empty_tray = None if profile.empty is None else SmallFrame(profile.empty, 0)

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
