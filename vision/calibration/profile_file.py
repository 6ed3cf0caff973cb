"""A profile on disk: a zip of `profile.json` and lossless pictures."""

import os
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import (
    BaseModel,
    Field,
    FiniteFloat,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from vision.calibration.profile import Profile
from vision.camera import Frame
from vision.classification.example import Example, Origin
from vision.dice import Box, Polygon
from vision.files import move

FORMAT_VERSION = 1
_INDEX, _EMPTY = "profile.json", "empty.png"
_MOST_BYTES = 500_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, cv2.error)


class ProfileError(ValueError):
    """Its message names the file and the cause."""


class NewerProfileError(ProfileError):
    """Written by a later release, so neither read nor overwritten."""


class _Version(BaseModel):
    version: PositiveInt


class _ExampleEntry(BaseModel):
    id: Annotated[str, Field(pattern=r"^[\w-]+$")]
    kind: str
    face: str
    origin: Origin
    unasked: bool = False
    """Marks `Origin.PLAY`, which is stored as a correction so that every release can open the file."""
    source: str
    corner: tuple[NonNegativeInt, NonNegativeInt]
    box: Box
    frame_size: tuple[PositiveInt, PositiveInt]
    scene_colour: tuple[FiniteFloat, FiniteFloat, FiniteFloat]

    @model_validator(mode="after")
    def _box_has_area(self) -> Self:
        if self.box[0] >= self.box[2] or self.box[1] >= self.box[3]:
            raise ValueError("the box is empty")
        return self

    @classmethod
    def of(cls, example: Example) -> Self:
        entry = cls.model_validate(example, from_attributes=True)
        if example.origin is Origin.PLAY:
            entry.origin, entry.unasked = Origin.CORRECTION, True
        return entry

    def example(self, crop: Frame) -> Example:
        origin = Origin.PLAY if self.unasked else self.origin
        return Example(**self.model_dump(exclude={"origin", "unasked"}), origin=origin, crop=crop)


class _Index(_Version):
    examples: list[_ExampleEntry]
    has_empty: bool
    outline: Polygon
    zones: tuple[Polygon, ...]
    camera_lock: dict[str, float]


def load_profile(path: Path) -> Profile:
    try:
        with zipfile.ZipFile(path) as archive:
            return _unpack(archive, path)
    except ProfileError:
        raise
    except _DAMAGE as error:
        raise ProfileError(
            f"{path}: damaged, or not a dice profile. Restore a backup or calibrate again."
        ) from error
    except OSError as error:
        raise ProfileError(f"{path}: {error.strerror or error}.") from error


def _unpack(archive: zipfile.ZipFile, path: Path) -> Profile:
    if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
        raise ProfileError(f"{path}: far too large for a dice profile.")
    _refuse_if_newer(path)
    index = _Index.model_validate_json(archive.read(_INDEX))
    examples = (entry.example(_picture(archive, f"dice/{entry.id}.png")) for entry in index.examples)
    empty = _picture(archive, _EMPTY) if index.has_empty else None
    return Profile(tuple(examples), empty, index.outline, index.zones, index.camera_lock)


def _picture(archive: zipfile.ZipFile, name: str) -> Frame:
    picture: cv2.typing.MatLike | None = cv2.imdecode(
        np.frombuffer(archive.read(name), np.uint8), cv2.IMREAD_COLOR
    )
    if picture is None:
        raise ValueError(name)
    return np.asarray(picture, np.uint8)


def save_profile(profile: Profile, path: Path) -> None:
    """Whatever happens, `path` holds either the old profile or the whole new one."""
    _refuse_if_newer(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as scratch:
            unfinished = Path(scratch, "profile")
            with unfinished.open("wb") as file:
                with zipfile.ZipFile(file, "w") as archive:
                    _pack(profile, archive)
                file.flush()
                os.fsync(file.fileno())
            move(unfinished, path)
    except OSError as error:
        raise ProfileError(f"{path}: cannot be saved ({error.strerror}).") from error


def _refuse_if_newer(path: Path) -> None:
    """A file that does not say which version it is passes."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_INDEX) as index:
            version = _Version.model_validate_json(index.read(_MOST_BYTES)).version
    except (OSError, *_DAMAGE):
        return
    if version > FORMAT_VERSION:
        raise NewerProfileError(f"{path}: made by a newer Proxima Companion. Upgrade to use it.")


def _pack(profile: Profile, archive: zipfile.ZipFile) -> None:
    index = _Index(
        version=FORMAT_VERSION,
        examples=[_ExampleEntry.of(example) for example in profile.examples],
        has_empty=profile.empty is not None,
        outline=profile.outline,
        zones=profile.zones,
        camera_lock=dict(profile.camera_lock),
    )
    archive.writestr(_INDEX, index.model_dump_json(indent=1), zipfile.ZIP_DEFLATED)
    for example in profile.examples:
        archive.writestr(f"dice/{example.id}.png", _png(example.crop))
    if profile.empty is not None:
        archive.writestr(_EMPTY, _png(profile.empty))


def _png(picture: Frame) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()
