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
from typing import TypeVar

import numpy as np
from numpy.random import Generator

import models
from models.training import cases
from models.training.data import bare_patches, load_photos, load_shard, render_shard
from models.training.observed import ObservedPhoto, ObservedTable, observe_scene, observe_table
from models.training.options import prepare, shared_parser
from models.training.regression import Choices, fit_judge, report
from models.training.situations import Situation, situations
from models.training.tables import cached_table
from vision.classification.classifier import DiceClassifier, kind_scores
from vision.classification.evidence import Evidence
from vision.classification.judges import Judge, Judges, save_judges
from vision.dice import DieColour

_Source = TypeVar("_Source")
_LEFT_OUT = 5
_NO_SCORES = np.zeros((0, 0))


def _options() -> argparse.Namespace:
    parser = shared_parser("python -m models.training.fit", __doc__)
    parser.add_argument("--tables", type=int, default=400)
    parser.add_argument("--scenes", type=int, default=600, help="how many scenes stand for unknown cameras")
    parser.add_argument("--steps", type=int, default=2500, help="for each judge")
    return prepare(parser)


def _observe(options: argparse.Namespace) -> tuple[list[ObservedTable], list[ObservedPhoto]]:
    rng = np.random.default_rng(options.seed)
    photos = [photo for folder in options.photos for photo in load_photos(folder)]
    patches = bare_patches(rng, photos)
    stored = (
        cached_table(options.cache, options.seed, n, options.fonts, patches) for n in range(options.tables)
    )
    tables = [observe_table(rng, table) for table in stored]
    shard = options.cache / f"unseen-scenes-{options.scenes}.npz"
    if not shard.exists():
        render_shard(shard, (options.seed, 0, 0xF17), photos, options.fonts, options.scenes)
    return tables, [observe_scene(rng, example) for example in (*load_shard(shard), *photos)]


def _observed(options: argparse.Namespace) -> tuple[list[ObservedTable], list[ObservedPhoto]]:
    """Cached for as long as the networks and the options stay the same."""
    networks = b"".join(path.read_bytes() for path in models.FILES if path != models.JUDGES)
    key = hashlib.sha256(networks + repr((options.tables, options.scenes, options.photos)).encode())
    path = options.cache / f"observed-{key.hexdigest()[:12]}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(_observe(options)))
    tables, scenes = pickle.loads(path.read_bytes())
    return tables, [scene for scene in scenes if scene.first.observations and scene.second.observations]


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
        judge = fit_judge(fitted, self._steps)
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
    tables, scenes = _observed(options)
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
