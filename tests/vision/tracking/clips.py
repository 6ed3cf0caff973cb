"""Drawn clips of a tray, the faults of real cameras, and a reader that is told what is in view."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice

import cv2
import numpy as np

from models.scenes import film
from models.scenes.tray import HEIGHT, WIDTH, DrawnDie, TrayRenderer
from vision.dice import Die, Reading, Throw
from vision.tracking import TrayLayout, throws_in

FPS = 15


@cache
def tray() -> TrayRenderer:
    return TrayRenderer()


@cache
def drawn(dice: tuple[DrawnDie, ...]):
    return tray().draw(dice)


@lru_cache(maxsize=8)
def _rolling(dice, frames, lying):
    return list(islice(film.tumble(tray(), dice, frames, np.random.default_rng(0), lying), frames - 1))


@dataclass(frozen=True)
class Lens:
    scale: float = 0.5
    noise: float = 0
    flicker: float = 0
    exposure: float = 0
    wobble: float = 0
    quality: int = 0


LENSES = {
    "clean": Lens(),
    "noisy and compressed": Lens(noise=6, quality=45),
    "flickering": Lens(flicker=0.12, exposure=0.25),
    "hand-held": Lens(wobble=9, noise=2),
    "small dice": Lens(scale=0.4, noise=3),
}


@dataclass(frozen=True)
class Event:
    throw: Throw
    frame: int

    @property
    def new(self) -> list[str]:
        return sorted(lying.die.face for lying in self.throw.dice if lying.new)

    @property
    def kept(self) -> list[str]:
        return sorted(lying.die.face for lying in self.throw.dice if not lying.new)


class Clip:
    def __init__(self, *lying: DrawnDie) -> None:
        self.dice = lying
        self.shots: list[tuple[np.ndarray, tuple[DrawnDie, ...]]] = []
        self.landings: list[int] = []
        """The first frame in which each throw lies still."""
        self.readings = 0
        self.evidence: list[dict] = []

    @property
    def picture(self):
        return drawn(self.dice)

    def show(self, pictures: Iterable[np.ndarray]) -> "Clip":
        self.shots += [(picture, self.dice) for picture in pictures]
        return self

    def wait(self, frames: int = 6) -> "Clip":
        return self.show([self.picture] * frames)

    def throw(self, *dice: DrawnDie, frames: int = 5) -> "Clip":
        self.show(_rolling(dice, frames, self.dice))
        self.dice += dice
        self.landings.append(len(self.shots))
        return self.wait(1)

    def lift(self, *dice: DrawnDie) -> "Clip":
        return self.handle(dice[0], [die for die in self.dice if die not in dice])

    def handle(self, at: DrawnDie, leaving: Sequence[DrawnDie], rest: int = 0) -> "Clip":
        """A hand covers a die, perhaps rests there, and leaves the tray with other dice in it."""
        self.show(film.reach(self.picture, film.OUT_OF_SIGHT, (at.x, at.y), 3))
        self.show([self.shots[-1][0]] * rest)
        self.dice = tuple(leaving)
        return self.show(film.reach(self.picture, (at.x, at.y), film.OUT_OF_SIGHT, 3))

    def hold(self, *dice: DrawnDie, frames: int) -> "Clip":
        """An open hand rests over the tray with dice in its palm."""
        picture = film.with_hand(self.picture, tuple(np.mean([(die.x, die.y) for die in dice], 0)))
        alone = np.abs(drawn(dice).astype(int) - drawn(())).max(2) > 25
        picture[alone] = drawn(dice)[alone]
        self.shots += [(picture, self.dice + dice)] * frames
        return self

    def move(self, die: DrawnDie, frames: int, **steps: float) -> "Clip":
        others = tuple(other for other in self.dice if other != die)
        for _ in range(frames):
            die = replace(die, **{name: getattr(die, name) + step for name, step in steps.items()})
            self.dice = (*others, die)
            self.wait(1)
        return self

    def events(
        self,
        lens: Lens = LENSES["clean"],
        layout: TrayLayout | None = None,
        misread: Callable[[int, Reading], Reading] = lambda frame, reading: reading,
    ) -> list[Event]:
        showing = {}

        def frames() -> Iterator[tuple[np.ndarray, float]]:
            last = None
            for index, (picture, _) in enumerate(self.shots):
                if picture is not last or lens != LENSES["clean"]:
                    last, (frame, placing) = picture, through(lens, picture, index)
                showing.update(index=index, placing=placing)
                yield frame, index / FPS

        def read(frame: np.ndarray, **evidence) -> Reading:
            self.readings += 1
            self.evidence.append(evidence)
            return misread(showing["index"], _in_view(*self.shots[showing["index"]], showing["placing"]))

        return [Event(throw, round(seconds * FPS)) for throw, _, seconds in throws_in(frames(), read, layout)]


def through(lens: Lens, picture: np.ndarray, index: int) -> tuple[np.ndarray, np.ndarray]:
    """The picture as the lens gives it, and the map from its pixels to the frame's."""
    sway = lens.wobble * (
        np.sin(index * np.array([0.31, 0.43, 0.23])) + 0.3 * np.sin(index * np.array([2.1, 1.7, 1.3]))
    )
    placing = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), sway[2] / 15, 1)
    placing[:, 2] += sway[:2]
    placing *= lens.scale
    size = round(WIDTH * lens.scale), round(HEIGHT * lens.scale)
    frame = cv2.warpAffine(picture, placing, size, borderMode=cv2.BORDER_REPLICATE)
    if lens.flicker or lens.exposure:
        bands = lens.flicker * np.sin(np.arange(size[1]) * 18 / size[1] + index * 2.3)
        gain = (1 + bands + lens.exposure * np.sin(index * 0.35)).astype(np.float32)
        frame = cv2.convertScaleAbs(frame * gain[:, None, None])
    if lens.noise:
        start = index * 7919 % 100_000
        grain = _grain(lens.noise)[start : start + frame.size].reshape(frame.shape)
        frame = cv2.add(frame, grain, dtype=cv2.CV_8U)
    if lens.quality:
        frame = cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, lens.quality])[1], 1)
    return frame, placing


@cache
def _grain(strength: float) -> np.ndarray:
    return np.random.default_rng(0).normal(0, strength, WIDTH * HEIGHT * 3 + 100_000).round().astype(np.int8)


def _in_view(picture: np.ndarray, dice: tuple[DrawnDie, ...], placing: np.ndarray) -> Reading:
    seen = []
    for die in dice:
        left, top, right, bottom = tray().box(die)
        window = np.s_[top:bottom, left:right]
        if (
            np.corrcoef(
                picture[window].ravel() + np.arange(picture[window].size) % 2, drawn(dice)[window].ravel()
            )[0, 1]
            > 0.7
        ):
            corners = np.array([[left, top, 1], [right, bottom, 1]]) @ placing.T
            seen.append(Die(die.kind, die.face, tuple(corners.round().astype(int).ravel().tolist()), 0.99))
    return Reading(tuple(seen))
