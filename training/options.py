"""The options that training and fitting share, and the material that they name."""

import argparse
import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np

import models
from models.scenes.stage import Picture
from training.data import DIE, TrainingExample, bare_patches, load_photos
from training.scenes.symbols import Fonts
from vision.images import load_photo

_SPARED = 6
"""One photo in so many is kept from the networks, so that the classifiers see how they do on new ones."""


@dataclass(frozen=True)
class Material:
    fonts: Fonts
    patches: list[Picture]
    """Real surfaces, free of dice."""
    photos: dict[str, list[TrainingExample]]
    """For the networks, by source."""
    spared: list[TrainingExample]


def shared_parser(prog: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=prog, description=description)
    parser.add_argument("photos", nargs="*", type=Path, help="folders of real photos, each with labels.jsonl")
    parser.add_argument("--seed", type=int, default=1)
    for name, things in (("lettering", "text fonts"), ("icons", "icon fonts"), ("backdrops", "any pictures")):
        parser.add_argument(f"--{name}", action="append", type=Path, default=[], help=f"a folder of {things}")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="how many processes render")
    parser.add_argument("--out", type=Path, default=models.DETECTOR.parent)
    return parser


def load_material(options: argparse.Namespace) -> Material:
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    sources = {folder.name: load_photos(folder) for folder in options.photos}
    kept = {name: [p for index, p in enumerate(each, 1) if index % _SPARED] for name, each in sources.items()}
    spared = [photo for each in sources.values() for photo in each[_SPARED - 1 :: _SPARED]]
    others = [
        TrainingExample(load_photo(path), np.zeros(0, DIE)) for path in _files_in(options.backdrops, "*")
    ]
    photos = [photo for each in kept.values() for photo in each] + others * 4
    fonts = Fonts(_files_in(options.lettering, "*.[ot]tf"), _files_in(options.icons, "*.[ot]tf"))
    return Material(fonts, bare_patches(np.random.default_rng(options.seed), photos), kept, spared)


def _files_in(folders: list[Path], pattern: str) -> list[Path]:
    return sorted(path for folder in folders for path in folder.glob(pattern))


_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_work: Callable[[Any], Any]


def _adopt(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work


def _do(item: object) -> Any:
    return _work(item)


@contextmanager
def in_parallel(
    work: Callable[[_Item], _Result], items: Iterable[_Item], workers: int
) -> Iterator[list[Future[_Result]]]:
    """The processes are forked, so `work` may be a closure, and what it refers to is not copied."""
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _adopt, (work,))
    try:
        yield [executor.submit(_do, item) for item in items]
    finally:
        executor.shutdown(cancel_futures=True)


def parallel_map(work: Callable[[_Item], _Result], items: Iterable[_Item], workers: int) -> list[_Result]:
    with in_parallel(work, items, workers) as futures:
        return [each.result() for each in futures]
