"""Things that lie on tables, or are printed on mats, and are not dice."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes import artwork
from models.scenes.stage import Picture
from training.scenes.colours import random_paint
from training.scenes.symbols import Fonts


def _words(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    colour, font = random_paint(rng), int(rng.integers(8))
    for line in range(rng.integers(1, 4)):
        words = "".join(rng.choice(list("abcdeghkmnoprsuABDEOQRS0123456789 .:"), rng.integers(1, 12)))
        at = (x - reach, y + line * reach)
        cv2.putText(picture, words, at, font, reach / 32, colour, 1 + reach // 16, cv2.LINE_AA)


def _token(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    axes, angle = (reach, int(reach * rng.uniform(0.6, 1))), rng.uniform(0, 180)
    cv2.ellipse(picture, (x + 2, y + 3), axes, angle, 0, 360, (25, 25, 25), -1, cv2.LINE_AA)
    cv2.ellipse(picture, (x, y), axes, angle, 0, 360, random_paint(rng), -1, cv2.LINE_AA)
    if rng.random() < 0.5:
        cv2.circle(
            picture,
            (x, y),
            int(reach * rng.uniform(0.2, 0.8)),
            random_paint(rng),
            int(rng.choice([-1, 2])),
            16,
        )


def _card(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    corners = cv2.boxPoints(
        ((x, y), (reach * rng.uniform(1, 3), reach * rng.uniform(2, 8)), rng.uniform(0, 180))
    )
    cv2.fillConvexPoly(picture, corners.astype(np.int32), random_paint(rng), cv2.LINE_AA)
    cv2.polylines(picture, [corners.astype(np.int32)], True, random_paint(rng), 2, cv2.LINE_AA)
    if rng.random() < 0.5:
        _words(rng, picture, x, y, reach // 2 + 1)


def _pencil(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    end, colour = (rng.normal(0, 150, 2) + np.array([x, y])).astype(int).tolist(), np.array(random_paint(rng))
    for share, shade in ((1, 0.4), (0.75, 0.85), (0.3, 1.1)):
        cv2.line(picture, (x, y), end, (colour * shade).tolist(), int(reach * share * 0.7) + 1, cv2.LINE_AA)
    cv2.circle(picture, end, reach // 3, random_paint(rng), -1, cv2.LINE_AA)


def add_hand(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """From the back with its nails, or open with the creases of its palm."""
    skin, heading = np.array([135, 165, 220]) * rng.uniform(0.35, 1.1), rng.uniform(0, 6.28)
    is_open, spread = rng.random() < 0.5, rng.uniform(0.17, 0.35)
    for finger in range(4):
        angle = heading + finger * spread
        tip = (int(x + np.cos(angle) * reach * 6), int(y + np.sin(angle) * reach * 6))
        for share, shade in ((1.3, 0.6), (1.1, 0.8), (0.85, 0.92), (0.5, 1)):
            cv2.line(picture, (x, y), tip, (skin * shade).tolist(), int(reach * share) + 1, cv2.LINE_AA)
        if not is_open:
            cv2.circle(picture, tip, int(reach * 0.35), (skin * 1.15).tolist(), -1, cv2.LINE_AA)
    cv2.circle(picture, (x, y), reach * 3, skin.tolist(), -1, cv2.LINE_AA)
    for _ in range(5 * is_open):
        axes, start = (reach * rng.uniform(1, 2.9, 2)).astype(int).tolist(), rng.uniform(0, 360)
        cv2.ellipse(picture, (x, y), axes, 0, start, start + 90, (skin * 0.75).tolist(), 1, cv2.LINE_AA)


def _dots(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """Spots with no die round them: a dotted cloth, a speaker grille, crumbs."""
    colour, radius, disorder = random_paint(rng), int(reach * rng.uniform(0.1, 0.3)) + 1, rng.choice([0, 0.4])
    for cell in np.ndindex(int(rng.integers(1, 9)), int(rng.integers(1, 9))):
        spot = (np.array(cell) + rng.normal(0, disorder, 2)) * reach * 0.8 + (x, y)
        cv2.circle(picture, spot.astype(int).tolist(), radius, colour, -1, cv2.LINE_AA)


def _shard(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    corners = rng.normal(0, reach * 1.2, (rng.integers(3, 8), 2)) + np.array([x, y])
    cv2.fillPoly(picture, [corners.astype(np.int32)], random_paint(rng), cv2.LINE_AA)


def lay(
    rng: Generator, picture: Picture, sheet: Picture, shape: Picture, x: int, y: int, thickness: float = 0
) -> None:
    """Lay the part of `sheet` that `shape` marks at a random angle, a little foreshortened."""
    middle = sheet.shape[1] / 2, len(sheet) / 2
    angle = rng.uniform(0, 360) if rng.random() < 0.7 else 90 * rng.integers(4) + rng.normal(0, 4)
    to_picture = np.asarray(cv2.getRotationMatrix2D(middle, angle, 1), float)
    to_picture[:, 2] -= middle
    to_picture[1] *= rng.uniform(0.75, 1)
    to_picture[:, 2] += x, y
    size = picture.shape[1::-1]
    covered = np.asarray(cv2.warpAffine(shape, to_picture, size), np.float32) / 255
    if thickness:
        aside = np.column_stack([np.eye(2), rng.normal(0, thickness, 2)])
        shadow = cv2.blur(cv2.warpAffine(covered, aside, size), (2 + int(thickness),) * 2) * rng.uniform(
            0.3, 0.7
        )
        picture[:] = cv2.blendLinear(picture, 0 * picture, 1 - shadow, shadow)
    laid = cv2.warpAffine(sheet, to_picture, size, borderMode=cv2.BORDER_REPLICATE)
    picture[:] = cv2.blendLinear(picture, laid, 1 - covered, covered)


def _legend(rng: Generator, key: Picture, colour: list[float]) -> None:
    """A letter, two small signs, a word or a sign and a word, as on a keyboard."""
    tall, wide = key.shape[:2]
    letter, sign = chr(rng.integers(65, 91)), str(rng.choice(list("^*~.,:;'o=-+<>@")))
    word = "".join(rng.choice(list("acdefilmnoprst"), rng.integers(2, 7)))
    corner, other = rng.uniform(0.12, 0.65, 2)
    lines = [
        [(letter, rng.uniform(0.15, 0.4), rng.uniform(0.45, 0.7), rng.uniform(0.25, 0.5))],
        [(sign, corner, 0.4, 0.3), (letter, other, 0.85, 0.22)],
        [(word, 0.12, 0.85, 0.16)],
        [(sign, corner, 0.35, 0.3), (word, 0.12, 0.85, 0.16)],
    ][rng.integers(4)]
    for words, x, y, size in lines:
        at = round(x * wide), round(y * tall)
        cv2.putText(key, words, at, 0, size * tall / 24, colour, 1 + tall // 36, cv2.LINE_AA)


def add_keyboard(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """A keyboard, a calculator, or a block of lettered tiles."""
    side = reach + int(rng.integers(8, 24))
    pitch = side + int(side * rng.uniform(0.08, 0.3)) + 1
    rows, columns = rng.integers(2, 7, 2).tolist()
    dark = rng.random() < 0.6
    cap = [rng.uniform(5, 50)] * 3 if dark else random_paint(rng)
    legend = [rng.uniform(140, 255) if np.mean(cap) < 110 else rng.uniform(0, 70)] * 3
    case = [rng.uniform(30, 210)] * 3 if rng.random() < 0.7 else random_paint(rng)
    sheet = np.full(((rows + 1) * pitch, (columns + 1) * pitch, 3), case, np.uint8)
    stagger = rng.choice([0, 0.25, 0.5])
    for row, column in np.ndindex(rows, columns):
        left, top = int((column + 0.3 + row % 2 * stagger) * pitch), int((row + 0.5) * pitch)
        key = sheet[top : top + side, left : left + side]
        key[1:-1] = key[:, 1:-1] = cap
        key[-1 - side // 14 :] //= 2
        _legend(rng, key, legend)
    lay(rng, picture, sheet, np.full(sheet.shape[:2], 255, np.uint8), x, y)


def _label(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """A tag with bold lettering or a bar code, or a socket in a casing."""
    tall = reach + 10
    paper = [rng.uniform(150, 250)] * 3 if rng.random() < 0.6 else random_paint(rng)
    sheet = np.full((tall, int(tall * rng.uniform(1.5, 4)), 3), paper, np.uint8)
    words = "".join(rng.choice(list("ABCDEGHIMOSU0123456789.|#"), 6))
    ink = [rng.uniform(0, 60) if np.mean(paper) > 100 else 230] * 3
    at = (tall // 4, tall * 3 // 4)
    cv2.putText(sheet, words, at, 0, tall / rng.uniform(45, 70), ink, 1 + tall // 12, cv2.LINE_AA)
    if rng.random() < 0.5:
        cv2.rectangle(sheet, (tall // 5, tall // 4), (tall * 3 // 4, tall * 3 // 4), ink, -1)
    lay(rng, picture, sheet, np.full(sheet.shape[:2], 255, np.uint8), x, y)


def _tiles(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """Flat squares, hexagons and discs, each with a number and perhaps a row of dots."""
    side, corners = reach * 2, int(rng.choice([4, 6, 24, 24]))
    angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    outline = artwork.polygon(artwork.blank(), np.stack([np.cos(angles), np.sin(angles)], 1))
    shape, card = np.asarray(cv2.resize(outline, (side, side)), np.uint8), random_paint(rng)
    ink = [20.0 if np.mean(card) > 100 else 235] * 3
    for _ in range(rng.integers(1, 4)):
        sheet = np.full((side, side, 3), card, np.uint8)
        number = str(rng.integers(2, 13))
        at = (reach - len(number) * reach // 4, reach * 6 // 5)
        cv2.putText(sheet, number, at, 2, reach / 40, ink, 1 + reach // 20, cv2.LINE_AA)
        for dot in range(dots := int(rng.integers(6))):
            cv2.circle(
                sheet, (reach + (2 * dot - dots + 1) * reach // 9, reach * 3 // 2), reach // 14, ink, -1
            )
        lay(rng, picture, sheet, shape, *(rng.normal((x, y), side * 1.5).astype(int).tolist()))


def _print(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """A mat's artwork: a flat icon, ring or disc."""
    side = int(reach * rng.uniform(1.5, 6))
    icon = Fonts().random_icon(rng)
    if rng.random() < 0.4:
        icon = artwork.disc(artwork.blank(), (0, 0), 0.8, stroke=int(rng.choice([-1, 6, 14])))
    shape = np.asarray(cv2.resize(icon, (side, side)), np.uint8)
    lay(rng, picture, np.full((side, side, 3), random_paint(rng), np.uint8), shape, x, y)


def _far_tray(rng: Generator, picture: Picture, x: int, y: int, reach: int) -> None:
    """Shrunk far enough, a whole tray looks like one die."""
    sheet = np.full((reach * 2, int(reach * rng.uniform(2, 3)), 3), random_paint(rng), np.uint8)
    rim, wall = np.array(random_paint(rng)), reach // 5 + 1
    for shade, width in ((0.5, wall * 2), (1, wall)):
        cv2.rectangle(sheet, (0, 0), sheet.shape[1::-1], (rim * shade).tolist(), width)
    lay(rng, picture, sheet, np.full(sheet.shape[:2], 255, np.uint8), x, y)


_CLUTTER: Sequence[Callable[[Generator, Picture, int, int, int], None]] = (
    *(_words, _token, _card, add_keyboard, _print) * 2,
    *(_pencil, add_hand, _dots, _shard, _label, _tiles, _far_tray),
)


def add_clutter(rng: Generator, picture: Picture, count: int) -> None:
    for _ in range(count):
        x, y = rng.integers(len(picture), size=2).tolist()
        _CLUTTER[int(rng.integers(len(_CLUTTER)))](rng, picture, x, y, int(rng.integers(8, 40)))
