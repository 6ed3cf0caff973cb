"""`draw` renders the photos that `.ci/arm` reads, and `compare` checks the two computers' readings."""

import json
import math
import sys
from pathlib import Path

import cv2

from models.scenes.tray import TrayRenderer, scatter

PHOTOS = {
    "plain.jpg": [("d6", "1"), ("d6", "3"), ("d6", "4"), ("d6", "6")],
    "game.jpg": [("blue", "2"), ("blue", "5"), ("patrol", "ship")],
}


def draw() -> None:
    tray = TrayRenderer()
    tray.write_calibration(Path("calibration"), kinds=("blue", "patrol"))
    for seed, (name, dice) in enumerate(PHOTOS.items()):
        cv2.imwrite(name, tray.draw(scatter(dice, seed)))


def compare() -> None:
    here, pi = (map(json.loads, Path(name).read_text().splitlines()) for name in ("here.jsonl", "pi.jsonl"))
    for drawn, ours, theirs in zip(PHOTOS.values(), here, pi, strict=True):
        both = f"\nhere:  {ours}\non ARM: {theirs}"
        assert sorted((die["kind"], die["face"]) for die in theirs["dice"]) == sorted(drawn), both
        assert ours["sure"] == theirs["sure"], both
        for one, other in zip(ours["dice"], theirs["dice"], strict=True):
            assert (one["kind"], one["face"]) == (other["kind"], other["face"]), both
            # The two processors round differently.
            assert math.dist(one["box"], other["box"]) <= 2, both
            assert abs(one["confidence"] - other["confidence"]) <= 0.02, both


if __name__ == "__main__":
    {"draw": draw, "compare": compare}[sys.argv[1]]()
