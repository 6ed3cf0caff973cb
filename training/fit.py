"""Fits the classifiers on rendered tables and scenes, as the shipped networks see them.

Every fifth table and picture is left out of the fit, and reported on.
"""

import argparse
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from numpy.random import Generator

import models
from training import cases
from training.data import render_scene
from training.observed import ObservedPhoto, ObservedTable, observe_scene, observe_table
from training.options import Material, load_material, parallel_map, shared_parser
from training.regression import Choices, fit_classifier, report
from training.scenes.random_table import RandomTable
from training.scenes.symbols import random_family
from training.situations import situations
from vision.classification.classifier import DiceClassifier, kind_scores
from vision.classification.evidence import Evidence
from vision.classification.features import FEATURES
from vision.classification.perceptrons import Classifier, Classifiers, save_classifiers
from vision.dice import DieColour

_LEFT_OUT = 5
_SCENES_AT_A_TIME, _VIEWS_OF_A_PHOTO = 5, 3
_NO_SCORES = np.zeros((0, 0))
_UNFITTED = Classifier(np.zeros(0, str), np.zeros(0, int), *[_NO_SCORES] * 4)

_Source = ObservedTable | Sequence[ObservedPhoto]
_Cases = Mapping[str, Choices]


@dataclass(frozen=True)
class _Recipe:
    stage: int
    """Later stages take earlier ones' scores as features."""
    decay: float = 0.2
    """A classifier whose cases are alike within a table would otherwise learn the tables by heart."""
    outputs: int = 1
    or_none: bool = True

    def no_cases(self) -> Choices:
        return Choices(self.outputs, self.or_none)


_RECIPES = {
    "colour": _Recipe(0, outputs=len(DieColour), or_none=False),
    "match": _Recipe(0, 0.08),
    "missed": _Recipe(0),
    "kind": _Recipe(1),
    "face": _Recipe(1, 0.12, or_none=False),
    "cocked": _Recipe(1),
    "presence": _Recipe(2, 0.08),
}


def _observe(material: Material, seed: int, job: tuple[str, int]) -> _Source:
    what, index = job
    rng = np.random.default_rng((seed, index, *what.encode()))
    if what == "table":
        return observe_table(rng, RandomTable(rng, material.fonts, material.patches))
    if what == "photo":
        examples = [material.spared[index]] * _VIEWS_OF_A_PHOTO
    else:
        library = [glyph for _ in range(12) for glyph in random_family(rng, material.fonts)]
        examples = [
            render_scene(rng, material.fonts, library, material.patches) for _ in range(_SCENES_AT_A_TIME)
        ]
    observed = (observe_scene(rng, example) for example in examples)
    return [each for each in observed if each.first.observations and each.second.observations]


def _add_table(rng: Generator, stage: int, fitted: Classifiers, table: ObservedTable, to: _Cases) -> None:
    if stage == 0:
        cases.add_colours(rng, to["colour"], table)
        cases.add_matches(to["match"], table)
        cases.add_gaps(rng, to["missed"], table)
        return
    for index, each in enumerate(situations(rng, fitted, table)):
        evidence = each.classifier.evidence(each.seen.observations)
        if stage == 1:
            cases.add_kinds(to["kind"], fitted.colour, each)
            cases.add_faces(to["face"], fitted.match, each)
            cases.add_cocked(to["cocked"], evidence, each.photo, each.seen)
            continue
        scores = kind_scores(fitted, evidence)
        cases.add_presence(to["presence"], evidence, scores, each.photo, each.seen, pipped_only=False)
        cases.add_phantoms(rng, to["presence"], evidence, scores, each.photo)
        if index % 2:  # as calibration sees it, with no kinds at all
            evidence = Evidence(each.seen.observations, [], None)
            cases.add_presence(to["presence"], evidence, _NO_SCORES, each.photo, each.seen, pipped_only=False)


def _add_photo(rng: Generator, stage: int, fitted: Classifiers, photo: ObservedPhoto, to: _Cases) -> None:
    if stage == 1:
        (ordinary,) = DiceClassifier(fitted, {}, ()).kinds
        cases.add_ordinary_faces(to["face"], fitted.match, ordinary, photo)
    for seen in (each.thinned(rng) for each in (photo.first, photo.second) if stage):
        evidence = Evidence(seen.observations, [], None)
        if stage == 1:
            cases.add_cocked(to["cocked"], evidence, photo, seen)
        else:
            cases.add_presence(to["presence"], evidence, _NO_SCORES, photo, seen, pipped_only=True)
            if rng.random() < 0.3:  # as calibration sees it, with no empty tray
                cases.add_presence(to["presence"], evidence, _NO_SCORES, photo, seen, pipped_only=False)


def _fit_stage(
    options: argparse.Namespace, stage: int, fitted: Classifiers, sources: Sequence[_Source]
) -> Iterator[tuple[str, Classifier]]:
    recipes = {name: recipe for name, recipe in _RECIPES.items() if recipe.stage == stage}

    def gather(index: int) -> _Cases:
        rng, source = np.random.default_rng((options.seed, stage, index)), sources[index]
        found = {name: recipe.no_cases() for name, recipe in recipes.items()}
        if isinstance(source, ObservedTable):
            _add_table(rng, stage, fitted, source, found)
        else:
            for photo in source:
                _add_photo(rng, stage, fitted, photo, found)
        return found

    gathered = parallel_map(gather, range(len(sources)), options.workers)

    def fit(name: str) -> Classifier:
        torch.manual_seed(options.seed)
        kept, left_out = recipes[name].no_cases(), recipes[name].no_cases()
        for index, found in enumerate(gathered):
            (kept if index % _LEFT_OUT else left_out).extend(found[name])
        classifier = fit_classifier(kept, options.steps, recipes[name].decay)
        print(f"{name}, left out: {report(classifier, left_out)}", file=sys.stderr)
        return classifier

    return zip(recipes, parallel_map(fit, recipes, options.workers), strict=True)


def main() -> None:
    parser = shared_parser("python -m training.fit", __doc__)
    parser.add_argument("--tables", type=int, default=700)
    parser.add_argument("--scenes", type=int, default=1500, help="how many stand for unknown cameras")
    parser.add_argument("--steps", type=int, default=5000, help="for each classifier")
    options = parser.parse_args()
    torch.set_num_threads(1)
    material = load_material(options)
    counts = {
        "table": options.tables,
        "scenes": options.scenes // _SCENES_AT_A_TIME,
        "photo": len(material.spared),
    }
    jobs = [(what, index) for what, count in counts.items() for index in range(count)]
    sources = parallel_map(partial(_observe, material, options.seed), jobs, options.workers)
    fitted = Classifiers(**dict.fromkeys(FEATURES, _UNFITTED))
    for stage in range(3):
        fitted = replace(fitted, **dict(_fit_stage(options, stage, fitted, sources)))
    save_classifiers(vars(fitted), options.out / models.CLASSIFIERS.name)


if __name__ == "__main__":
    main()
