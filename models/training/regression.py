"""Fits one judge to rows of features."""

from dataclasses import dataclass, field

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import nn

from vision.classification.judges import Features, Judge, as_matrix, softmax
from vision.detection.pose import Floats

_BATCH, _RATE = 256, 0.006
_NOISE = 0.12
"""Added to standardised features. Real pictures differ from ours, so no judge may split hairs."""
_ABSENT = -1e4


@dataclass
class Choices:
    """Cases in which a judge scores some options, and one of them is right.

    A case has a row of features for each option, or one row if the judge has an output for each.
    """

    outputs: int = 1
    or_none: bool = True
    """Whether "none of them" is a further, last option, which scores 0."""
    rows: list[Floats] = field(default_factory=list)
    answers: list[int] = field(default_factory=list)
    """The index of the right option, or -1 for none."""
    weights: list[float] = field(default_factory=list)

    def add(self, features: Features | Floats, answers: ArrayLike, weights: ArrayLike = 1) -> None:
        matrix = features if isinstance(features, np.ndarray) else as_matrix(features)
        right = np.asarray(answers, int)
        cases = zip(np.split(matrix, len(right)), right, np.broadcast_to(weights, right.shape), strict=True)
        for rows, answer, weight in cases:
            if weight > 0:
                self.rows.append(rows)
                self.answers.append(int(answer))
                self.weights.append(float(weight))

    def add_facts(self, features: Features | Floats, true: ArrayLike, weights: ArrayLike = 1) -> None:
        """Cases with one option, which is true or not."""
        self.add(features, np.where(true, 0, -1), weights)

    def padded(self) -> tuple[Floats, Floats]:
        """The rows of every case, and a penalty for those that only pad a case out."""
        shape = len(self.rows), max(map(len, self.rows))
        rows, penalties = np.zeros((*shape, self.rows[0].shape[1]), np.float32), np.full(shape, _ABSENT, "f4")
        for index, each in enumerate(self.rows):
            rows[index, : len(each)], penalties[index, : len(each)] = each, 0
        return rows, penalties


def fit_judge(choices: Choices, steps: int, decay: float, width: int = 40) -> Judge:
    every_row = np.vstack(choices.rows)
    limits = np.quantile(every_row, [0.0005, 0.9995], axis=0).astype(np.float32)
    mean, spread = every_row.mean(0), every_row.std(0) + 0.02
    rows, penalties = choices.padded()
    inputs, absent = torch.from_numpy((rows.clip(*limits) - mean) / spread), torch.from_numpy(penalties)
    options = max(rows.shape[1], choices.outputs) + choices.or_none
    answers, weights = torch.tensor(choices.answers) % options, torch.tensor(choices.weights)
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
    return Judge(limits, first, second, last)


def report(judge: Judge, choices: Choices) -> str:
    """At each threshold, the share of cases that would be doubted, and of those wrong while sure."""
    rows, penalties = choices.padded()
    scores = judge.scores(rows.reshape(-1, rows.shape[2])).reshape(len(rows), -1) + penalties
    probabilities = softmax(np.pad(scores, ((0, 0), (0, int(choices.or_none)))))
    wrong = probabilities.argmax(1) != np.array(choices.answers) % probabilities.shape[1]

    def share(cases: NDArray[np.bool_]) -> str:
        return f"{np.average(cases, weights=choices.weights):.2%}"

    sure = {level: probabilities.max(1) > level for level in (0.9, 0.95, 0.98, 0.99)}
    levels = (
        f"at {level} {share(~each)} doubted, {share(each & wrong)} wrong" for level, each in sure.items()
    )
    return f"{len(rows)} cases, {share(wrong)} wrong; " + "; ".join(levels)
