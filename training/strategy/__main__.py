"""`python -m training.strategy`: processes play with the latest network while this one learns from them."""

import multiprocessing
import os
import time
from collections import deque
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from pathlib import Path

import click
import numpy as np

from companion.games.space_base.evaluation.network import FILE, Network
from companion.games.space_base.model.saga import Mode
from training.strategy.games import Kind
from training.strategy.learner import Learner
from training.strategy.selfplay import Samples, play

_MODES = {Mode.BASE: 0.58, Mode.SAGA: 0.06, Mode.SHROOM_DOOM: 0.18, Mode.TERRA_PROXIMA: 0.18}
_PLAYERS = {2: 0.42, 3: 0.18, 4: 0.24, 5: 0.08, 6: 0.04, 7: 0.04}
_GAMES_AT_ONCE = 256
_DECAY = (0.98, 0.86)
"""Lambda, at the start and at the end: a better network is trusted more."""
_REPORT_SECONDS = 30


@click.command()
@click.option("--minutes", type=click.FloatRange(min=0), default=90, show_default=True)
@click.option("--workers", type=click.IntRange(min=1), default=max(1, (os.cpu_count() or 1) - 1))
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="Go on from this network.")
@click.option("--out", type=click.Path(path_type=Path), default=str(FILE), help="Saved as it goes.")
@click.option("--seed", type=int, default=0, show_default=True)
def main(minutes: float, workers: int, start: Path | None, out: Path, seed: int) -> None:
    """Fit Space Base's evaluation by self-play. It uses a GPU if there is one."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which have a core each
    rng, learner = np.random.default_rng(seed), Learner(seed, dict(np.load(start)) if start else None)
    began = reported = time.monotonic()
    playing: set[Future[Samples]] = set()
    games, rounds = 0, deque[float](maxlen=50)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        while (progress := (time.monotonic() - began) / 60 / minutes) < 1:
            network, decay = (
                Network(learner.arrays()),
                float(np.interp(progress + bool(start) / 2, (0, 1), _DECAY)),
            )
            while len(playing) < workers + 1:
                playing.add(
                    pool.submit(play, _kind(rng), _GAMES_AT_ONCE, network, int(rng.integers(2**63)), decay)
                )
            done, playing = wait(playing, return_when=FIRST_COMPLETED)
            for samples in map(Future.result, done):
                loss = learner.learn(samples.features, samples.targets, progress)
                games += _GAMES_AT_ONCE
                rounds.append(samples.rounds)
            if time.monotonic() > reported + _REPORT_SECONDS:
                reported = time.monotonic()
                click.echo(f"{progress:.0%}: {games} games, of {np.mean(rounds):.1f} rounds; loss {loss:.4f}")
                learner.save(out)
        learner.save(out)
        pool.shutdown(cancel_futures=True)
    click.echo(f"Wrote {out}, after {games} games.")


def _kind(rng: np.random.Generator) -> Kind:
    mode = list(_MODES)[rng.choice(len(_MODES), p=list(_MODES.values()))]
    return Kind(mode, int(rng.choice(list(_PLAYERS), p=list(_PLAYERS.values()))))


if __name__ == "__main__":
    main()
