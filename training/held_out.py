"""Renders tables that no fit has seen, as labelled sets for `companion bench reader`."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from models.scenes.stage import Picture
from training.options import load_material, parallel_map, shared_parser
from training.scenes.random_table import CUBE, RandomTable, TablePhoto
from vision.labelled import LABELS, Label


def _neutral(kind: str) -> str:
    """A name that no game knows, so that no number of such dice is expected."""
    return f"{kind}-die"


def _label(image: str, photo: TablePhoto) -> Label:
    dice = [(die, name) for die, name in zip(photo.dice, photo.names, strict=True) if name[0] != CUBE]
    return Label.model_validate(
        {
            "image": image,
            "dice": [{"kind": _neutral(kind), "face": face} for _, (kind, face) in dice],
            "cocked": any(die.cocked for die, _ in dice),
        }
    )


def _calibration(table: RandomTable) -> Iterator[tuple[str, Picture]]:
    yield "empty", table.empty()
    for name, kind in table.kinds.items():
        for face in kind.faces:
            yield f"{_neutral(name)}/{face}", table.lesson([(name, face)] * 2).picture


def write_set(folder: Path, table: RandomTable, throws: int) -> None:
    pictures = {f"calibration/{place}/1.jpg": picture for place, picture in _calibration(table)}
    photos = {f"throws/{number}.jpg": table.throw() for number in range(throws)}
    for name, picture in (pictures | {name: photo.picture for name, photo in photos.items()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    lines = (_label(name, photo).model_dump_json(exclude_defaults=True) for name, photo in photos.items())
    (folder / LABELS).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    parser = shared_parser("python -m training.held_out", __doc__)
    parser.add_argument("--tables", type=int, default=10)
    parser.add_argument("--throws", type=int, default=20, help="at each table")
    parser.set_defaults(out=Path("build/held-out"))
    options = parser.parse_args()
    material = load_material(options)

    def write(index: int) -> None:
        table = RandomTable(np.random.default_rng((options.seed, index, 0x0FF)), material.fonts)
        write_set(options.out / f"table-{index}", table, options.throws)

    parallel_map(write, range(options.tables), options.workers)


if __name__ == "__main__":
    main()
