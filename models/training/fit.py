"""Fits the judges on rendered tables and scenes, as the shipped networks see them.

Every fifth table and picture is left out of the fit, and reported on.
"""

import argparse
import hashlib
import pickle
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.random import Generator

import models
from models.training import cases
from models.training.data import TrainingExample, bare_patches, load_photos, load_shard, render_shard
from models.training.observed import ObservedPhoto, ObservedTable, observe_scene, observe_table
from models.training.options import prepare, shared_parser
from models.training.regression import Choices, fit_judge, report
from models.training.situations import Situation, situations
from models.training.tables import render_table
from vision.classification.classifier import DiceClassifier, kind_scores
from vision.classification.evidence import Evidence
from vision.classification.judges import Judge, Judges, save_judges
from vision.dice import DieColour

_Source = TypeVar("_Source")
_LEFT_OUT = 5
_USUAL_DECAY, _DECAYS = 0.3, {"match": 0.08, "face": 0.15, "presence": 0.08}
"""Weight decay. A judge whose cases are alike within a table would otherwise learn the tables by heart."""
_NO_SCORES = np.zeros((0, 0))


def _options() -> argparse.Namespace:
    parser = shared_parser("python -m models.training.fit", __doc__)
    parser.add_argument("--tables", type=int, default=400)
    parser.add_argument(
        "--shards", type=int, default=6, help="how many sets of scenes stand for unknown cameras"
    )
    parser.add_argument("--steps", type=int, default=2500, help="for each judge")
    return prepare(parser)


def _remembered(path: Path, work: Callable[[], _Source]) -> _Source:
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(work()))
        unfinished.replace(path)
    result: _Source = pickle.loads(path.read_bytes())
    return result


class _Observer:
    """Caches each table and its observations, so that a fit can be resumed, enlarged or repeated."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._cache, self._seed, self._fonts = options.cache, options.seed, options.fonts
        self._photos = {folder.name: load_photos(folder) for folder in options.photos}
        self._every_photo = [photo for source in self._photos.values() for photo in source]
        self._patches = bare_patches(np.random.default_rng(self._seed), self._every_photo)
        networks = b"".join(path.read_bytes() for path in models.FILES if path != models.JUDGES)
        self._observed = self._cache / f"observed-{hashlib.sha256(networks).hexdigest()[:12]}"
        self._observed.mkdir(exist_ok=True)

    def table(self, index: int) -> ObservedTable:
        name, seed = f"table-{index:03}.pickle", (self._seed, index, 0x7AB1E)
        stored = _remembered(self._cache / name, lambda: render_table(seed, self._fonts, self._patches))
        return _remembered(self._observed / name, lambda: observe_table(np.random.default_rng(seed), stored))

    def scenes(self, index: int, count: int) -> list[ObservedPhoto]:
        """Others than the networks were trained on."""
        shard = self._cache / f"unseen-scenes-{index:03}.npz"
        if not shard.exists():
            render_shard(shard, (self._seed, index, 0xF17), self._every_photo, self._fonts, count)
        return self._pictures(shard.stem, load_shard(shard))

    def photos(self) -> list[ObservedPhoto]:
        return [each for name, source in self._photos.items() for each in self._pictures(name, source)]

    def _pictures(self, name: str, examples: Sequence[TrainingExample]) -> list[ObservedPhoto]:
        rng, path = np.random.default_rng(self._seed), self._observed / f"{name}.pickle"
        observed = _remembered(path, lambda: [observe_scene(rng, example) for example in examples])
        return [each for each in observed if each.first.observations and each.second.observations]


class _Fitter:
    """Later judges take earlier ones' scores as features, so they are fitted in order."""

    def __init__(self, rng: Generator, steps: int) -> None:
        self._rng, self._steps = rng, steps
        unfitted = Judge(*[_NO_SCORES] * len(fields(Judge)))
        self.judges = Judges(*[unfitted] * len(fields(Judges)))

    def fit(
        self, name: str, sources: Sequence[_Source], add: Callable[[Choices, _Source], None], like: Choices
    ) -> None:
        fitted, left_out = (Choices(like.outputs, like.or_none) for _ in range(2))
        for index, source in enumerate(sources):
            add(fitted if index % _LEFT_OUT else left_out, source)
        judge = fit_judge(fitted, self._steps, _DECAYS.get(name, _USUAL_DECAY))
        self.judges = replace(self.judges, **{name: judge})
        print(f"{name}, left out: {report(judge, left_out)}", file=sys.stderr)

    def add_kinds(self, choices: Choices, table: Sequence[Situation]) -> None:
        for situation in table:
            cases.add_kinds(choices, self.judges.colour, situation)

    def add_faces(self, choices: Choices, source: Sequence[Situation] | ObservedPhoto) -> None:
        if isinstance(source, ObservedPhoto):
            (ordinary,) = DiceClassifier(self.judges, {}, ()).kinds
            cases.add_ordinary_faces(choices, self.judges.match, ordinary, source)
        else:
            for situation in source:
                cases.add_faces(choices, self.judges.match, situation)

    def add_presence(self, choices: Choices, source: Sequence[Situation] | ObservedPhoto) -> None:
        if isinstance(source, ObservedPhoto):
            for seen in (each.thinned(self._rng) for each in (source.first, source.second, source.second)):
                evidence = Evidence(seen.observations, [], None)
                cases.add_presence(choices, evidence, _NO_SCORES, source, seen, pipped_only=True)
            return
        for index, each in enumerate(source):
            evidence = each.classifier.evidence(each.seen.observations)
            scores = kind_scores(self.judges, evidence)
            cases.add_presence(choices, evidence, scores, each.photo, each.seen, pipped_only=False)
            cases.add_phantoms(self._rng, choices, evidence, scores, each.photo)
            if index % 2:  # as calibration sees it, with no kinds at all
                evidence = Evidence(each.seen.observations, [], None)
                cases.add_presence(choices, evidence, _NO_SCORES, each.photo, each.seen, pipped_only=False)

    def add_cocked(self, choices: Choices, source: Sequence[Situation] | ObservedPhoto) -> None:
        if isinstance(source, ObservedPhoto):
            seen = source.second.thinned(self._rng)
            cases.add_cocked(choices, Evidence(seen.observations, [], None), source, seen)
        else:
            for each in source:
                cases.add_cocked(
                    choices, each.classifier.evidence(each.seen.observations), each.photo, each.seen
                )


def main() -> None:
    options = _options()
    observer = _Observer(options)
    tables = [observer.table(index) for index in range(options.tables)]
    scenes = [each for index in range(options.shards) for each in observer.scenes(index, options.scenes)]
    scenes += observer.photos()
    rng = np.random.default_rng(options.seed)
    fitter = _Fitter(rng, options.steps)
    fitter.fit("colour", tables, partial(cases.add_colours, rng), Choices(len(DieColour), or_none=False))
    fitter.fit("match", tables, cases.add_matches, Choices())
    fitter.fit("missed", tables, partial(cases.add_gaps, rng), Choices())
    posed = [list(situations(rng, fitter.judges, table)) for table in tables]
    both: list[Sequence[Situation] | ObservedPhoto] = [*posed, *scenes]
    fitter.fit("kind", posed, fitter.add_kinds, Choices())
    fitter.fit("face", both, fitter.add_faces, Choices(or_none=False))
    fitter.fit("presence", both, fitter.add_presence, Choices())
    fitter.fit("cocked", both, fitter.add_cocked, Choices())
    save_judges(vars(fitter.judges), options.out / models.JUDGES.name)


if __name__ == "__main__":
    main()
