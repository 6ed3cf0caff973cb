"""Throws that the reader doubted or got wrong, kept for study."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from vision.dice import Throw

MOST_THROWS = 100
_VERSION = 1


class DoubtfulThrows:
    """A folder beside the profile, with a photo and a JSON label for each of the latest such throws."""

    def __init__(self, profile: Path, most: int = MOST_THROWS) -> None:
        self.folder = profile.with_name(f"{profile.stem}-doubtful")
        self._most = most

    def __len__(self) -> int:
        return sum(1 for _ in self._labels())

    def keep(self, throw: Throw, photo: bytes, corrections: dict[str, tuple[str, str]]) -> None:
        """Store a throw, or store it again with the kind and face that players gave for some of its dice."""
        self.folder.mkdir(parents=True, exist_ok=True)
        photos = self._photos()
        last = int(photos[-1].stem.partition("-")[0]) if photos else 0
        known = (path for path in photos if path.stem.endswith(throw.id))
        path = next(known, self.folder / f"{last + 1:08}-{throw.id}.jpg")
        path.write_bytes(photo)
        path.with_suffix(".json").write_text(json.dumps(_label(throw, corrections)), encoding="utf-8")
        for old in self._photos()[: -self._most]:
            old.with_suffix(".json").unlink(missing_ok=True)
            old.unlink()

    def export(self, file: IO[bytes], latest: int = MOST_THROWS) -> None:
        """Write a zip of `throws/*.jpg` and `labels.jsonl`."""
        lines = []
        with zipfile.ZipFile(file, "w") as archive:
            for path, label in list(self._labels())[-latest:]:
                name = f"throws/{path.name}"
                try:
                    archive.writestr(name, path.read_bytes())
                except FileNotFoundError:
                    continue  # a newer throw has just taken its place
                lines.append(json.dumps({"image": name, **label}) + "\n")
            archive.writestr("labels.jsonl", "".join(lines))

    def _photos(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]" * 8 + "-*.jpg"))

    def _labels(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        for path in self._photos():
            try:
                label = json.loads(path.with_suffix(".json").read_bytes())
            except (OSError, ValueError):
                continue  # cut short by a power failure
            if isinstance(label, dict):
                yield path, label


def _label(throw: Throw, corrections: dict[str, tuple[str, str]]) -> dict[str, Any]:
    dice = []
    for lying in throw.dice:
        read = asdict(lying.die)
        kind, face = corrections.get(lying.id, (lying.die.kind, lying.die.face))
        labelled_by = "player" if lying.id in corrections else "model"
        dice.append(
            {"kind": kind, "face": face, "box": read.pop("box"), "labelled_by": labelled_by, "read": read}
        )
    return {"version": _VERSION, "dice": dice, "doubts": throw.doubts}
