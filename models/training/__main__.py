"""Renders scenes, trains the networks side by side, and exports them."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator

import models
from models.scenes.stage import Picture
from models.scenes.symbols import random_symbol
from models.training.batches import Pool, detector_sample, face_sample, ink_sample
from models.training.data import load_photos, load_shard, render_shard, small_ink
from models.training.losses import detector_loss, face_loss, ink_loss
from models.training.networks import Detector, FaceReader, InkReader, export, restore
from models.training.optimiser import Optimiser
from models.training.options import prepare, shared_parser
from models.training.survey import survey
from vision.detection.network import OnnxModel
from vision.detection.pose import Floats

_RECIPES = {
    models.DETECTOR.stem: (Detector, detector_sample, detector_loss, 16),
    models.FACE_READER.stem: (FaceReader, face_sample, face_loss, 80),
    models.INK_READER.stem: (InkReader, ink_sample, ink_loss, 32),
}
_FINE_TUNING_PACE = 0.35


class _Trainer:
    def __init__(
        self,
        network: Callable[[], torch.nn.Module],
        sample: Callable[[Generator, Pool], tuple[Picture, Floats]],
        loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
        batch_size: int,
    ) -> None:
        self.network = network().to(memory_format=torch.channels_last)
        self._sample, self._loss, self._batch_size = sample, loss, batch_size
        self._optimiser = Optimiser(self.network)

    def restore(self, rng: Generator, pool: Pool, path: Path) -> None:
        restore(self.network, path, self._batch(rng, pool, 8 * self._batch_size)[0])

    def step(self, rng: Generator, pool: Pool, pace: float) -> list[float]:
        pictures, targets = self._batch(rng, pool, self._batch_size)
        losses = self._loss(self.network(pictures), targets)
        losses.sum().backward()
        self._optimiser.step(pace)
        return [float(loss) for loss in losses.detach()]

    def _batch(self, rng: Generator, pool: Pool, size: int) -> tuple[torch.Tensor, torch.Tensor]:
        crops, targets = zip(*(self._sample(rng, pool) for _ in range(size)), strict=True)
        pictures = torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2).float()
        return pictures, torch.from_numpy(np.stack(targets))


def _options() -> argparse.Namespace:
    parser = shared_parser("python -m models.training", __doc__)
    parser.add_argument("--only", action="append", choices=_RECIPES, help="train this network, not all")
    parser.add_argument("--fine-tune", action="store_true", help="start from the shipped weights")
    parser.add_argument("--shards", type=int, default=80, help="how many sets of scenes to render")
    parser.add_argument("--rounds", type=int, default=16, help="how many times to save a checkpoint")
    parser.add_argument("--steps", type=int, default=1000, help="how many steps a round has")
    return prepare(parser)


def _gather(options: argparse.Namespace) -> Pool:
    rng = np.random.default_rng(options.seed)
    symbols = [small_ink(random_symbol(rng, options.fonts)) for _ in range(options.shards * options.scenes)]
    pool = Pool([], [load_photos(folder) for folder in options.photos], [], symbols)
    photos = [photo for source in pool.sources for photo in source]
    for index in range(options.shards):
        path = options.cache / f"scenes-{index:03}.npz"
        if not path.exists():
            print(f"Rendering {path}", file=sys.stderr)
            render_shard(path, (options.seed, index), photos, options.fonts, options.scenes)
        pool.scenes += load_shard(path)
    return pool


def main() -> None:
    options = _options()
    pool = _gather(options)
    trainers = {name: _Trainer(*_RECIPES[name]) for name in options.only or _RECIPES}
    networks = torch.nn.ModuleList(trainer.network for trainer in trainers.values())
    checkpoint, done = options.cache / f"{'+'.join(trainers)}.pt", 0
    if checkpoint.exists():
        done, weights = torch.load(checkpoint)
        networks.load_state_dict(weights)
    elif options.fine_tune:
        rng = np.random.default_rng(options.seed)
        survey(rng, OnnxModel(models.DETECTOR), pool)
        for name, trainer in trainers.items():
            trainer.restore(rng, pool, models.DETECTOR.with_stem(name))
    detector = options.out / models.DETECTOR.name if models.DETECTOR.stem in trainers else models.DETECTOR
    top_pace = _FINE_TUNING_PACE if options.fine_tune else 1

    for round_ in range(done, options.rounds + 1):
        for name, trainer in trainers.items():
            export(trainer.network, options.out / f"{name}.onnx")
        if round_ == options.rounds:
            break
        rng = np.random.default_rng((options.seed, round_, 0xD1CE))
        if list(trainers) != [models.INK_READER.stem]:
            survey(rng, OnnxModel(detector), pool)
        losses = []
        for step in range(round_ * options.steps, (round_ + 1) * options.steps):
            pace = top_pace * min((step + 1) / 100, 1 - step / (options.rounds * options.steps))
            losses.append([loss for trainer in trainers.values() for loss in trainer.step(rng, pool, pace)])
        torch.save((round_ + 1, networks.state_dict()), checkpoint)
        print(f"Round {round_ + 1}: losses {np.mean(losses, 0).round(3)}", file=sys.stderr)


if __name__ == "__main__":
    main()
