"""Which of a folder's photos have counted as throws, so that no restart pays them again."""

import logging
from pathlib import Path

log = logging.getLogger(__name__)


class CountedPhotos:
    """A file beside the profile, with one id on each line."""

    def __init__(self, profile: Path) -> None:
        self._path = profile.with_name(f"{profile.stem}-photos.txt")
        self._ids = set(self._path.read_text("ascii", "replace").split()) if self._path.is_file() else set()

    def __contains__(self, photo: object) -> bool:
        return photo in self._ids

    def add(self, photo: str) -> None:
        self._ids.add(photo)
        try:
            with self._path.open("a", encoding="ascii") as file:
                file.write(f"\n{photo}")  # so that a line cut short by a power failure spoils no other
        except OSError as error:
            log.warning("%s: %s. A restart may count its photos again.", self._path, error.strerror)
