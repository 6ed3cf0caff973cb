"""Opens photos as people's phones and cameras save them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.camera import Frame

PHOTO_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)
MOST_PIXELS = 64_000_000
_APPLE_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")


class PhotoError(ValueError):
    """Its message names the file and the cause."""


def load_photo(path: Path) -> Frame:
    """The photo upright, as 8-bit blue, green and red."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return _as_frame(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise PhotoError(f"{path}: larger than {MOST_PIXELS // 10**6} megapixels. Save it smaller.") from None
    except UnidentifiedImageError:
        raise PhotoError(f"{path}: {_why_unknown(path)}") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged ({error})"
        raise PhotoError(f"{path}: {cause}.") from error


def _why_unknown(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(12)
    if start[4:].startswith(_APPLE_BRANDS) or path.suffix.lower() in (".heic", ".heif"):
        return "HEIC photos cannot be read. Export it as JPEG, or set the camera to Most Compatible."
    return "not a readable JPEG, PNG or WebP image." if start else "the file is empty."


def _as_frame(image: Image.Image) -> Frame:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey rather than scale it
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode.endswith("A") or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), np.uint8)


def encode(frame: Frame, suffix: str) -> bytes:
    """The bytes of a `.png` or `.jpg` file."""
    return cv2.imencode(suffix, frame)[1].tobytes()
