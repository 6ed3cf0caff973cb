"""Renders scenes, trains both networks side by side, and exports them."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator

import models
from models.scenes.stage import Picture
from models.training.batches import Pool, detector_sample, face_sample
from models.training.data import load_photos, load_shard, render_shard
from models.training.losses import detector_loss, face_loss
from models.training.networks import Detector, FaceReader, export
from models.training.optimiser import Optimiser
from models.training.survey import survey
from vision.detection.network import OnnxModel
from vision.detection.pose import Floats

_STEPS_PER_ROUND = 1000


class _Pupil:
    def __init__(
        self,
        network: torch.nn.Module,
        sample: Callable[[Generator, Pool], tuple[Picture, Floats]],
        loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
        batch: int,
    ) -> None:
        self.network = network.to(memory_format=torch.channels_last)
        self._sample, self._loss, self._batch = sample, loss, batch
        self._optimiser = Optimiser(network)

    def learn(self, rng: Generator, pool: Pool, pace: float) -> list[float]:
        crops, targets = zip(*(self._sample(rng, pool) for _ in range(self._batch)), strict=True)
        pictures = torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2).float()
        losses = self._loss(self.network(pictures), torch.from_numpy(np.stack(targets)))
        losses.sum().backward()
        self._optimiser.step(pace)
        return [float(loss) for loss in losses.detach()]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m models.training", description=__doc__)
    parser.add_argument("photos", nargs="*", type=Path, help="folders of real photos, each with labels.jsonl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", type=int, default=56, help="how many sets of 250 scenes to render")
    parser.add_argument("--rounds", type=int, default=16, help="how many thousand steps to train")
    parser.add_argument("--cache", type=Path, default=Path("build/training"), help="scenes and checkpoint")
    parser.add_argument("--out", type=Path, default=models.DETECTOR.parent)
    return parser.parse_args()


def _gather(options: argparse.Namespace) -> Pool:
    pool = Pool([], [load_photos(folder) for folder in options.photos], [])
    for index in range(options.shards):
        path = options.cache / f"scenes-{index:03}.npz"
        if not path.exists():
            print(f"Rendering {path}", file=sys.stderr)
            render_shard(path, (options.seed, index), [photo for source in pool.sources for photo in source])
        pool.scenes += load_shard(path)
    return pool


def main() -> None:
    options = _arguments()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    options.cache = options.cache / f"seed-{options.seed}"
    for folder in (options.cache, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    pool = _gather(options)
    pupils = {
        models.DETECTOR.name: _Pupil(Detector(), detector_sample, detector_loss, 16),
        models.FACE_READER.name: _Pupil(FaceReader(), face_sample, face_loss, 80),
    }
    networks = torch.nn.ModuleList(pupil.network for pupil in pupils.values())
    checkpoint, done = options.cache / "checkpoint.pt", 0
    if checkpoint.exists():
        done, weights = torch.load(checkpoint)
        networks.load_state_dict(weights)

    for round_ in range(done, options.rounds + 1):
        for name, pupil in pupils.items():
            export(pupil.network, options.out / name)
        if round_ == options.rounds:
            break
        rng = np.random.default_rng((options.seed, round_, 0xD1CE))
        survey(rng, OnnxModel(options.out / models.DETECTOR.name), pool)
        losses = []
        for step in range(round_ * _STEPS_PER_ROUND, (round_ + 1) * _STEPS_PER_ROUND):
            pace = min((step + 1) / 100, 1 - step / (options.rounds * _STEPS_PER_ROUND))
            losses.append([loss for pupil in pupils.values() for loss in pupil.learn(rng, pool, pace)])
        torch.save((round_ + 1, networks.state_dict()), checkpoint)
        print(f"Round {round_ + 1}: losses {np.mean(losses, 0).round(3)}", file=sys.stderr)


if __name__ == "__main__":
    main()
