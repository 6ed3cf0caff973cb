"""Trains the networks side by side, on a GPU if there is one, while other processes render their scenes.

The networks are exported after each round, and the next run carries on from there.
"""

import argparse
import pickle
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import models
from training.batches import detector_batch, face_batch, symbol_batch
from training.data import TrainingExample, render_scene, tiles, with_negatives
from training.losses import detector_loss, face_loss, symbol_loss
from training.networks import Detector, Embedder, FaceReader, export, restore
from training.optimiser import Optimiser
from training.options import Material, in_parallel, load_material, parallel_map, shared_parser
from training.pool import Pool
from training.scenes.symbols import Glyph, random_family

_SHARD = 50
_WARM_UP, _FINE_TUNING_PACE = 0.02, 0.4


@dataclass(frozen=True)
class _Recipe:
    network: Callable[[], nn.Module]
    batch: Callable[[Pool, int], tuple[Tensor, Tensor]]
    loss: Callable[[Tensor, Tensor], Tensor]
    share: float
    """Of the batch size."""


_RECIPES = {
    models.DETECTOR.stem: _Recipe(Detector, detector_batch, detector_loss, 1 / 7),
    models.FACE_READER.stem: _Recipe(FaceReader, face_batch, face_loss, 1),
    models.EMBEDDER.stem: _Recipe(Embedder, symbol_batch, symbol_loss, 1),
}


class _Trainer:
    def __init__(self, recipe: _Recipe, pool: Pool, options: argparse.Namespace, start: Path | None) -> None:
        self.network = recipe.network().to(memory_format=torch.channels_last)
        self._batch = partial(recipe.batch, pool, max(2, round(options.batch * recipe.share)))
        self._loss, self._optimiser = recipe.loss, Optimiser(self.network)
        self._bfloat16, self._top_pace = options.bfloat16, _FINE_TUNING_PACE if start else 1
        if start:
            restore(self.network, start, torch.cat([self._batch()[0] for _ in range(4)]))

    def step(self, pace: Tensor) -> Tensor:
        pictures, targets = self._batch()
        with torch.autocast(pace.device.type, torch.bfloat16, enabled=self._bfloat16, cache_enabled=False):
            outputs = self.network(pictures.contiguous(memory_format=torch.channels_last))
        losses = self._loss(outputs.float(), targets)
        self._optimiser.step(losses.sum(), pace * self._top_pace)
        return losses.detach()


def _recorded(trainers: Sequence[_Trainer], pace: Tensor) -> Callable[[], Tensor]:
    """One step of every network. A GPU replays it as a graph, or it would mostly wait for Python."""

    def step() -> Tensor:
        return torch.cat([trainer.step(pace) for trainer in trainers])

    if not pace.is_cuda:
        return step
    graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        step()
    with torch.cuda.graph(graph, stream=stream):
        losses = step()

    def replay() -> Tensor:
        graph.replay()
        return losses

    return replay


def _render_shard(material: Material, library: Sequence[Glyph], folder: Path, seed: tuple[int, ...]) -> Path:
    rng, path = np.random.default_rng(seed[:-1]), folder / str(seed)
    scenes = (render_scene(rng, material.fonts, library, material.patches) for _ in range(seed[-1]))
    path.write_bytes(pickle.dumps([with_negatives(rng, scene) for scene in scenes], pickle.HIGHEST_PROTOCOL))
    return path


def _take_shards(pool: Pool, shards: list[Future[Path]]) -> None:
    """Those that are ready, and at first at least one."""
    for shard in [each for each in shards if each.done()] or shards[: not pool.is_indexed]:
        pool.add(pickle.loads(shard.result().read_bytes()))
        shard.result().unlink()
        shards.remove(shard)
    pool.index()


def _train(options: argparse.Namespace, pool: Pool, shards: list[Future[Path]]) -> None:
    _take_shards(pool, shards)
    starts = {path.stem: path for path in models.NETWORKS if path.stem not in options.afresh}
    trainers = {
        name: _Trainer(_RECIPES[name], pool, options, starts.get(name)) for name in options.only or _RECIPES
    }
    pace = torch.zeros(())
    start, steps = time.monotonic(), 0
    for round_ in range(1, options.rounds + 1):
        step, history = _recorded(list(trainers.values()), pace), list[list[float]]()
        # Early rounds are short, since each takes in the scenes that have been rendered meanwhile.
        end = (round_ / options.rounds) ** 1.7
        while (progress := (time.monotonic() - start) / (60 * options.minutes)) < end or not history:
            pace.fill_(max(0, min(progress / _WARM_UP, 1, 1.5 * (1 - progress))))
            history.append(step().tolist())
        del step
        for name, trainer in trainers.items():
            export(trainer.network, options.out / f"{name}.onnx")
        steps, losses = steps + len(history), np.mean(history[-100:], 0).round(3)
        print(f"Round {round_}: {steps} steps, {len(pool)} pictures, losses {losses}", file=sys.stderr)
        _take_shards(pool, shards)


def _options() -> argparse.Namespace:
    parser = shared_parser("python -m training", __doc__)
    parser.add_argument("--only", action="append", choices=_RECIPES, help="train this network, not all")
    parser.add_argument(
        "--afresh", action="append", choices=_RECIPES, default=[], help="not from its shipped weights"
    )
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a GPU, and on recent processors")
    parser.add_argument("--scenes", type=int, default=14_000, help="the most to render; each takes 0.6 MB")
    parser.add_argument("--families", type=int, default=8000, help="how many sets of symbols to draw")
    parser.add_argument("--batch", type=int, default=768, help="how many faces a step takes")
    parser.add_argument("--minutes", type=float, default=5, help="how long to train")
    parser.add_argument("--rounds", type=int, default=12, help="how many times to export")
    return parser.parse_args()


def main() -> None:
    options = _options()
    material = load_material(options)

    def draw_family(index: int) -> list[Glyph]:
        return random_family(np.random.default_rng((options.seed, index, 0xFA)), material.fonts)

    def cut_up(source: str) -> list[TrainingExample]:
        rng = np.random.default_rng(options.seed)
        return [
            with_negatives(rng, tile) for photo in material.photos[source] * 2 for tile in tiles(rng, photo)
        ]

    library = [
        each
        for family in parallel_map(draw_family, range(options.families), options.workers)
        for each in family
    ]
    photos = parallel_map(cut_up, material.photos, options.workers)
    seeds = [
        (options.seed, first, min(_SHARD, options.scenes - first))
        for first in range(0, options.scenes, _SHARD)
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        in_parallel(
            partial(_render_shard, material, library, Path(folder)), seeds, options.workers
        ) as shards,
        torch.device("cuda" if torch.cuda.is_available() else "cpu"),
    ):
        torch.manual_seed(options.seed)
        torch.set_flush_denormal(True)
        torch.set_float32_matmul_precision("high")
        torch.backends.cudnn.benchmark = True
        pool = Pool(options.scenes + sum(map(len, photos)), library)
        for source, examples in zip(material.photos, photos, strict=True):
            pool.add(examples, source)
        _train(options, pool, shards)


if __name__ == "__main__":
    main()
