"""The time from dice at rest to the last page, through a phone's camera and through a local one.

Both cameras play the same rendered clip. Chromium stands in for the phone, through its fake capture device.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

import cv2
import numpy as np

from companion.app import Running, running_table
from companion.bench.audience import Audience
from companion.bench.stage import Stage
from companion.demo.players import BOT
from companion.table.commands import IgnoreThrow
from companion.table.storage.folder import DataFolder
from hardware.cameras import CameraSource
from hardware.cameras.base import Camera, Frame
from models.scenes import film
from models.scenes.tray import HEIGHT, WIDTH, TrayRenderer, scatter

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType

FPS = 30
"""The rate at which Chromium plays an MJPEG file."""
_THROWS = [[("blue", one), ("blue", other), ("patrol", "blank")] for one, other in ("25", "36", "44")]
_TIMEOUT_SECONDS = 60
_CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# A corner of the clip is white while dice are at rest. This notes when each such frame was captured.
_WATCH_THE_CORNER = """() => {
  const video = document.querySelector("video"), corner = new OffscreenCanvas(1, 1).getContext("2d");
  let wasWhite = true;
  window.rests = [];
  video.requestVideoFrameCallback(function look(now, frame) {
    corner.drawImage(video, 2, 2, 1, 1, 0, 0, 1, 1);
    const white = corner.getImageData(0, 0, 1, 1).data[0] > 128;
    if (white && !wasWhite) rests.push((performance.timeOrigin + frame.captureTime) / 1000);
    wasWhite = white;
    video.requestVideoFrameCallback(look);
  });
}"""


@dataclass(frozen=True)
class Clip:
    jpegs: Sequence[bytes]
    rests: Sequence[int]
    """The frame in which each throw first lies still."""

    def save(self, path: Path) -> Path:
        path.write_bytes(b"".join(self.jpegs))
        return path


def film_throws(throws: Sequence[Sequence[tuple[str, str]]], tumbling_frames: int = 10) -> Clip:
    """Each throw tumbles into an empty tray, lies for three seconds and is picked up, so it can loop."""
    tray, rng = TrayRenderer(), np.random.default_rng(0)
    empty = tray.draw()
    jpegs: list[bytes] = []
    rests = []
    for seed, faces in enumerate(throws):
        *tumbling, lying = film.tumble(tray, scatter(faces, seed), tumbling_frames, rng)
        jpegs += [_jpeg(empty)] * 2 * FPS + [_jpeg(picture) for picture in tumbling]
        rests.append(len(jpegs))
        jpegs += [_jpeg(lying, at_rest=True)] * 3 * FPS
        jpegs += map(_jpeg, film.lift(lying, empty, (WIDTH / 2, HEIGHT / 2), 10))
    return Clip(jpegs, rests)


def launch_phone(chromium: "BrowserType", clip: Path) -> "Browser":
    """A browser whose camera shows the clip, over and over, and which can reach only this machine."""
    arguments = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={clip}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
    ]
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), None)
    return chromium.launch(executable_path=path, args=arguments)


def compare(work: Path, throws: int) -> dict[str, list[float]]:
    """Each camera's delays, in seconds."""
    clip = film_throws(_THROWS)
    delays = {}
    for name, camera in (("local", _local_camera), ("phone", _phone_camera)):
        source = CameraSource("phone" if name == "phone" else "none")
        with running_table(DataFolder(work / name), "127.0.0.1", 0, source) as running:
            stage = Stage(running)
            audience = Audience(stage.join_link())
            audience.follow(stage.new_game(0))
            with camera(running, clip) as last_rest:
                # The first throw also pays for loading the models.
                delays[name] = [_delay(running, stage, audience, last_rest) for _ in range(throws + 1)][1:]
            audience.leave()
    return delays


def _delay(running: Running, stage: Stage, audience: Audience, last_rest: Callable[[], float]) -> float:
    table = running.services.table
    stage.prepare_throw()
    before, deadline = table.snapshot, time.monotonic() + _TIMEOUT_SECONDS
    while (now := table.snapshot).throw is before.throw:
        if time.monotonic() > deadline:
            raise TimeoutError("The camera reported no throw.")
        table.wait(now.version, 1)
    assert now.game
    delay = audience.all_have(now.game.recent[0].id) - last_rest()
    for query in now.game.tray.queries[:1]:
        table.submit(IgnoreThrow(query=query.id), BOT)
    return delay


@contextmanager
def _local_camera(running: Running, clip: Clip) -> Iterator[Callable[[], float]]:
    began = time.monotonic()
    running.camera.use(partial(_ClipCamera, clip, began))

    def last_rest() -> float:
        shown = int((time.monotonic() - began) * FPS)
        return began + (shown - min((shown - rest) % len(clip.jpegs) for rest in clip.rests)) / FPS

    yield last_rest


@contextmanager
def _phone_camera(running: Running, clip: Clip) -> Iterator[Callable[[], float]]:
    from playwright.sync_api import sync_playwright  # only developers have it

    with sync_playwright() as playwright:
        browser = launch_phone(playwright.chromium, clip.save(running.services.folder.path / "clip.mjpeg"))
        page = browser.new_page(ignore_https_errors=True, viewport={"width": 240, "height": 320})
        page.goto(running.services.pairing_link() or "")
        page.evaluate(_WATCH_THE_CORNER)
        page.click("#start")
        yield lambda: float(page.evaluate("rests.at(-1) ?? 0")) - time.time() + time.monotonic()


class _ClipCamera(Camera):
    """As a webcam does, it waits for the next frame, and drops those that nobody asked for."""

    name = "clip"

    def __init__(self, clip: Clip, began: float) -> None:
        self._clip = clip
        self._began = began

    def read(self) -> tuple[Frame, float]:
        elapsed = time.monotonic() - self._began
        number = int(elapsed * FPS) + 1
        time.sleep(number / FPS - elapsed)
        jpeg = self._clip.jpegs[number % len(self._clip.jpegs)]
        return cast(Frame, cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)), time.monotonic()


def _jpeg(picture: Frame, at_rest: bool = False) -> bytes:
    marked = picture.copy()
    marked[:8, :8] = 255 if at_rest else 0
    return cv2.imencode(".jpg", marked, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
