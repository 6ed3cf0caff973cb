"""The options that training and fitting share."""

import argparse
from pathlib import Path

import cv2
import torch

import models
from models.scenes.symbols import Fonts


def shared_parser(prog: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=prog, description=description)
    parser.add_argument("photos", nargs="*", type=Path, help="folders of real photos, each with labels.jsonl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=100, help="how many scenes a shard has")
    parser.add_argument("--lettering", action="append", type=Path, default=[], help="a folder of text fonts")
    parser.add_argument("--icons", action="append", type=Path, default=[], help="a folder of icon fonts")
    parser.add_argument("--cache", type=Path, default=Path("build/training"), help="scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=models.DETECTOR.parent)
    return parser


def prepare(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Parse the command line, make its folders, and settle on one thread and the seed."""
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    options.cache = options.cache / f"seed-{options.seed}"
    for folder in (options.cache, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    options.fonts = Fonts(_fonts_in(options.lettering), _fonts_in(options.icons))
    return options


def _fonts_in(folders: list[Path]) -> list[Path]:
    return sorted(path for folder in folders for path in folder.glob("*.[ot]tf"))
