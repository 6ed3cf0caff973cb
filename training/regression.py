"""Fits one classifier to rows of features."""

from dataclasses import dataclass, field

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import nn

from vision.classification.features import Features
from vision.classification.perceptrons import Classifier, as_matrix, softmax
from vision.detection.pose import Floats, Indices

_BATCH, _RATE = 256, 0.006
_NOISE = 0.1
"""Added to standardised features. Real pictures differ from ours, so no classifier may split hairs."""
_ABSENT = -1e4


@dataclass
class Choices:
    """Cases in which a classifier scores some options, and one of them is right.

    A case has a row of features for each option, or one row if the classifier has an output for each.
    """

    outputs: int = 1
    or_none: bool = True
    """Whether "none of them" is a further, last option, which scores 0."""
    blocks: list[tuple[Floats, Indices, Floats]] = field(default_factory=list)
    """Cases with equally many options: their rows, their right options or -1 for none, and their weights."""
    layout: dict[str, int] = field(default_factory=dict)
    """The width of each feature."""

    def add(self, features: Features, answers: ArrayLike, weights: ArrayLike = 1) -> None:
        (matrix, widths), right = as_matrix(features), np.asarray(answers, int)
        self.layout = dict(zip(features._fields, widths, strict=True))
        shares = np.broadcast_to(np.asarray(weights, np.float32), right.shape)
        rows, kept = matrix.reshape(len(right), -1, sum(widths)), shares > 0
        self.blocks.append((rows[kept], right[kept], shares[kept]))

    def add_facts(self, features: Features, true: ArrayLike, weights: ArrayLike = 1) -> None:
        """Cases with one option, which is true or not."""
        self.add(features, np.where(true, 0, -1), weights)

    def extend(self, other: "Choices") -> None:
        self.blocks += other.blocks
        self.layout |= other.layout

    def padded(self) -> tuple[Floats, Floats, Indices, Floats]:
        """The rows of every case, a penalty for those that only pad a case out, the answers and weights."""
        blocks, answers, weights = zip(*self.blocks, strict=True)
        shape = sum(map(len, blocks)), max(each.shape[1] for each in blocks)
        rows, penalties = np.zeros((*shape, blocks[0].shape[2]), np.float32), np.full(shape, _ABSENT, "f4")
        start = 0
        for each in blocks:
            window = np.s_[start : start + len(each), : each.shape[1]]
            rows[window], penalties[window] = each, 0
            start += len(each)
        return rows, penalties, np.concatenate(answers), np.concatenate(weights)


def fit_classifier(choices: Choices, steps: int, decay: float, width: int = 48) -> Classifier:
    rows, penalties, right, shares = choices.padded()
    every_row = rows[penalties == 0]
    limits = np.quantile(every_row, [0.0005, 0.9995], axis=0).astype(np.float32)
    mean, spread = every_row.mean(0), every_row.std(0) + 0.02
    inputs, absent = torch.from_numpy((rows.clip(*limits) - mean) / spread), torch.from_numpy(penalties)
    options = max(rows.shape[1], choices.outputs) + choices.or_none
    answers, weights = torch.tensor(right) % options, torch.tensor(shares)
    layers = [nn.Linear(len(mean), width), nn.Linear(width, width), nn.Linear(width, choices.outputs)]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for batch in torch.multinomial(weights, steps * _BATCH, replacement=True).split(_BATCH):
        features = inputs[batch]
        scores = network(features + _NOISE * torch.randn_like(features)).flatten(1) + absent[batch]
        nn.functional.cross_entropy(
            nn.functional.pad(scores, (0, choices.or_none)), answers[batch]
        ).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    first, second, last = (torch.vstack([each.weight.T, each.bias]).detach().numpy() for each in layers)
    first[:-1] /= spread[:, None]
    first[-1] -= mean @ first[:-1]
    return Classifier(
        np.array(list(choices.layout)), np.array(list(choices.layout.values())), limits, first, second, last
    )


def report(classifier: Classifier, choices: Choices) -> str:
    """At each threshold, the share of cases that would be doubted, and of those wrong while sure."""
    rows, penalties, answers, weights = choices.padded()
    scores = classifier.scores(rows.reshape(-1, rows.shape[2])).reshape(len(rows), -1) + penalties
    probabilities = softmax(np.pad(scores, ((0, 0), (0, int(choices.or_none)))))
    wrong = probabilities.argmax(1) != answers % probabilities.shape[1]

    def share(cases: NDArray[np.bool_]) -> str:
        return f"{np.average(cases, weights=weights):.3%}"

    sure = {level: probabilities.max(1) > level for level in (0.9, 0.95, 0.98, 0.99)}
    levels = (
        f"at {level} {share(~each)} doubted, {share(each & wrong)} wrong" for level, each in sure.items()
    )
    return f"{len(rows)} cases, {share(wrong)} wrong; " + "; ".join(levels)
