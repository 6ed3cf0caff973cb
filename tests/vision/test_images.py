import cv2
import numpy as np
import pytest
from PIL import Image

from vision.images import PhotoError, encode, load_photo

PICTURE = np.zeros((32, 64, 3), np.uint8)
PICTURE[:16, :32] = (200, 120, 40)
GREY = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)


@pytest.mark.parametrize(
    ("name", "pixels", "expected"),
    [
        ("a.JPG", PICTURE, PICTURE),
        ("a.webp", PICTURE, PICTURE),
        ("año 1.png", PICTURE, PICTURE),
        ("deep.png", PICTURE.astype(np.uint16) * 257, PICTURE),
        ("alpha.png", cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA), PICTURE),
        ("grey.png", GREY, np.dstack([GREY] * 3)),
        ("deep-grey.png", GREY.astype(np.uint16) * 257, np.dstack([GREY] * 3)),
    ],
)
def test_formats(tmp_path, name, pixels, expected):
    path = tmp_path / name
    path.write_bytes(encode(pixels, path.suffix))
    assert cv2.absdiff(load_photo(path), expected).mean() < 3


def test_a_phone_held_sideways(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(PICTURE)[..., ::-1]).save(tmp_path / "a.jpg", exif=exif)
    assert cv2.absdiff(load_photo(tmp_path / "a.jpg"), PICTURE).mean() < 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"some words", "not a readable"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        (encode(PICTURE, ".jpg")[:-30], "damaged"),
    ],
    ids=["missing", "empty", "text", "heic", "truncated"],
)
def test_an_unreadable_photo_is_named(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.jpg").write_bytes(content)
    with pytest.raises(PhotoError, match=rf"bad\.jpg: .*{cause}"):
        load_photo(tmp_path / "bad.jpg")


def test_an_oversized_photo_is_refused(tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    with pytest.raises(PhotoError, match=r"huge\.png: larger than"):
        load_photo(tmp_path / "huge.png")
