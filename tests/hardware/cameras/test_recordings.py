import struct
import subprocess
import sys
from itertools import groupby

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraSource
from hardware.cameras.folder import PERIOD, PHOTO_FRAMES, FolderCamera
from hardware.cameras.video import VideoCamera
from hardware.errors import DeviceError

GREY = 128


def plain(shade):
    return np.full((48, 64, 3), shade, np.uint8)


def shades(camera, count):
    """Each shade that is shown, with its number of frames."""
    frames = (camera.read()[0][0, 0, 0] for _ in range(count))
    return [(shade, len(list(run))) for shade, run in groupby(frames)]


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "throws.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for shade in range(0, 250, 50):
        writer.write(plain(shade))
    writer.release()
    return path


@pytest.mark.parametrize(("paced", "waited"), [(False, 0), (True, 0.4)])
def test_a_video_gives_every_frame_with_its_own_time(video, clock, paced, waited):
    start = clock.now()
    with VideoCamera(video, paced=paced, clock=clock) as camera:
        frames, times = zip(*camera, strict=True)
        with pytest.raises(EOFError):
            camera.read()
    assert [frame.mean() for frame in frames] == pytest.approx([0, 50, 100, 150, 200], abs=3)
    assert times == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert clock.now() - start == pytest.approx(waited)


def test_naming_a_video_as_the_camera_loads_no_opencv(video):
    parse = (
        "import sys; from hardware.cameras import CameraSource;"
        "print(CameraSource.parse(sys.argv[1]).name, 'cv2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", parse, video], text=True) == f"{video} False\n"


def test_a_slow_reader_misses_no_frame_of_a_video(video, clock):
    with VideoCamera(video, paced=True, clock=clock) as camera:
        assert len([clock.sleep(5) for _ in camera]) == 5


@pytest.mark.parametrize("content", [b"", b"not a video" * 50])
def test_a_broken_video_gets_one_message(tmp_path, capfd, content):
    (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(DeviceError, match=r"a\.mp4: not a video"):
        VideoCamera(tmp_path / "a.mp4", paced=False).read()
    assert capfd.readouterr().err == ""


def test_photos_are_shown_in_natural_order(tmp_path, clock):
    for name, shade in {"10.PNG": 10, "2.png": 2, ".hidden.png": 99}.items():
        cv2.imwrite(str(tmp_path / name), plain(shade))
    (tmp_path / "notes.txt").write_text("not a photo")
    camera, start = FolderCamera(tmp_path, clock), clock.now()
    assert shades(camera, 2 * PHOTO_FRAMES + 5) == [(2, PHOTO_FRAMES), (10, PHOTO_FRAMES + 5)]
    assert clock.now() - start == pytest.approx((2 * PHOTO_FRAMES + 4) * PERIOD)


def test_photos_added_later_are_shown_once_they_are_whole(tmp_path, clock, caplog):
    camera = FolderCamera(tmp_path, clock)
    whole = cv2.imencode(".png", plain(7))[1].tobytes()
    (tmp_path / "a.png").write_bytes(whole[:40])
    assert shades(camera, 5) == [(GREY, 5)]
    assert caplog.text.count("a.png: not a photo") == 1
    (tmp_path / "a.png").write_bytes(whole)
    assert [shade for shade, _ in shades(camera, 2 * PHOTO_FRAMES)] == [GREY, 7]


def test_a_folder_that_goes_away_is_reported(tmp_path, clock):
    camera = FolderCamera(tmp_path, clock)
    tmp_path.rmdir()
    with pytest.raises(DeviceError, match="cannot be read"):
        camera.read()


def test_photos_of_an_earlier_run_are_skipped_but_the_last_stays_on_show(tmp_path, clock):
    for shade in (1, 2):
        cv2.imwrite(str(tmp_path / f"{shade}.png"), plain(shade))
    earlier = FolderCamera(tmp_path, clock)
    shown = {(earlier.read(), earlier.photo)[1] for _ in range(2 * PHOTO_FRAMES)}
    camera = FolderCamera(tmp_path, clock)
    camera.skip(shown)
    assert (shades(camera, 3), camera.photo) == ([(2, 3)], earlier.photo)
    cv2.imwrite(str(tmp_path / "0.png"), plain(9))
    assert shades(camera, 3)[-1][0] == 9
    assert camera.photo not in shown


def test_a_folder_that_is_missing_at_the_start_is_not_called_a_bad_video(tmp_path):
    with pytest.raises(DeviceError, match="photos: there is no such video or folder"):
        CameraSource(str(tmp_path / "photos"))()


def filmed(path, codec):
    """Thirty frames of noise, brighter at the top left."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (64, 48))
    for frame in np.random.default_rng(0).integers(0, 90, (30, 48, 64, 3), np.uint8):
        frame[:16, :16] = 255
        writer.write(frame)
    writer.release()
    return path.read_bytes()


@pytest.mark.parametrize(
    ("cosine", "sine", "shape", "corner"),
    [(0, 1, (64, 48), (4, -4)), (-1, 0, (48, 64), (-4, -4)), (0, -1, (64, 48), (-4, 4))],
)
def test_a_phones_video_is_read_upright(tmp_path, cosine, sine, shape, corner):
    def matrix(cosine, sine):
        return struct.pack(">9i", cosine << 16, sine << 16, 0, -sine << 16, cosine << 16, 0, 0, 0, 1 << 30)

    start, header, rest = filmed(tmp_path / "a.mp4", "mp4v").partition(b"tkhd")
    (tmp_path / "a.mp4").write_bytes(start + header + rest.replace(matrix(1, 0), matrix(cosine, sine), 1))
    frame, _ = VideoCamera(tmp_path / "a.mp4", paced=False).read()
    assert frame.shape[:2] == shape
    assert frame[corner].min() > 200


@pytest.mark.parametrize(
    ("name", "codec", "playable"),
    [("a.avi", "MJPG", True), ("a.mkv", "MJPG", True), ("a.mp4", "mp4v", False), ("a.3gp", "mp4v", False)],
)
def test_a_truncated_video_gives_what_it_has_and_then_says_so(tmp_path, name, codec, playable):
    path = tmp_path / name
    whole = filmed(path, codec)
    path.write_bytes(whole + b"what some phones add")
    assert len(list(VideoCamera(path, paced=False))) == 30
    path.write_bytes(whole[: len(whole) * 3 // 4])
    frames = []
    with pytest.raises(DeviceError, match="is truncated"):
        frames.extend(VideoCamera(path, paced=False))
    assert bool(frames) == playable
