"""Gradient descent on the latest positions."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from companion.games.space_base.evaluation.features import ASSETS, FEATURES
from companion.games.space_base.evaluation.network import LEAD_UNIT
from companion.games.space_base.evaluation.traits import Floats

_WIDTHS = (FEATURES, 128, 48, 2)
_RATE = 7e-4
_MONOTONY = 0.5
_AVERAGING = 0.08
"""Play and the saved file use a running average of the weights, which is steadier."""


class Learner:
    def __init__(self, seed: int, start: Mapping[str, Floats] | None) -> None:
        torch.manual_seed(seed)
        torch.set_num_threads(1)
        gpu = torch.cuda.is_available()
        self._device = "cuda" if gpu else "cpu"
        # `reuse` is how often a position is learnt from. A longer memory would hold stale targets.
        self._batch, self._reuse, memory = (4096, 12, 1_200_000) if gpu else (512, 4, 300_000)
        initial = {}
        for layer, (inputs, outputs) in enumerate(pairwise(_WIDTHS)):
            initial[f"weight{layer}"] = torch.randn(inputs, outputs) / inputs**0.5 / 2
            initial[f"bias{layer}"] = torch.zeros(outputs)
        self._weights = {
            name: (torch.tensor(start[name]) if start else array).float().to(self._device).requires_grad_()
            for name, array in initial.items()
        }
        self._average = {name: array.detach().clone() for name, array in self._weights.items()}
        self._optimiser = torch.optim.AdamW(self._weights.values(), weight_decay=0.04, fused=True)
        self._features = torch.empty(memory, FEATURES, dtype=torch.float16, device=self._device)
        self._targets = torch.empty(memory, 2, device=self._device)
        self._seen = 0
        self._centre = torch.zeros(FEATURES, device=self._device)
        """Taken off the features, which makes the descent far quicker. The exported bias includes it."""

    def learn(self, features: NDArray[np.float16], targets: Floats, progress: float) -> float:
        memory = len(self._targets)
        if not self._seen:
            self._centre += torch.from_numpy(features).to(self._device).float().mean(dim=0)
            for weights in (self._weights, self._average):
                weights["bias0"].data += self._centre @ weights["weight0"].data
        places = (self._seen + torch.arange(len(targets), device=self._device)) % memory
        self._features[places] = torch.from_numpy(features).to(self._device)
        self._targets[places] = torch.from_numpy(targets).to(self._device)
        self._seen += len(targets)
        self._optimiser.param_groups[0]["lr"] = _RATE * min(1, 0.02 + 1.4 * (1 - progress))
        for _ in range(1 + self._reuse * len(targets) // self._batch):
            batch = torch.randint(min(self._seen, memory), (self._batch,), device=self._device)
            loss = self._loss(self._features[batch] - self._centre, self._targets[batch])
            self._optimiser.zero_grad()
            loss.backward()
            self._optimiser.step()
        for name, average in self._average.items():
            average.lerp_(self._weights[name].detach(), max(_AVERAGING, len(targets) / self._seen))
        return float(loss.detach())

    def arrays(self) -> dict[str, Floats]:
        bias = self._average["bias0"] - self._centre @ self._average["weight0"]
        return {name: array.cpu().numpy().copy() for name, array in {**self._average, "bias0": bias}.items()}

    def save(self, path: Path) -> None:
        arrays = {name: array.astype(np.float16) for name, array in self.arrays().items()}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    def _forward(self, values: torch.Tensor) -> torch.Tensor:
        for layer in range(len(_WIDTHS) - 1):
            values = values.relu() if layer else values
            values = torch.addmm(self._weights[f"bias{layer}"], values, self._weights[f"weight{layer}"])
        return values

    def _loss(self, features: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        (logit, lead), (chance, true_lead) = self._forward(features).T, targets.T
        winning = functional.binary_cross_entropy_with_logits(logit, chance.clamp(-0.5, 1.5))
        return winning + functional.smooth_l1_loss(lead, true_lead / LEAD_UNIT) + self._perversity(features)

    def _perversity(self, features: torch.Tensor) -> torch.Tensor:
        """A penalty wherever more of an asset lowers an output. Without it, noise misorders similar cards."""
        probes = features[: self._batch // 4].clone().requires_grad_()
        outputs = self._forward(probes)
        (slopes,) = torch.autograd.grad(
            outputs[::2, 0].sum() + outputs[1::2, 1].sum(), probes, create_graph=True
        )
        return _MONOTONY * slopes[:, :ASSETS].clamp(max=0).square().sum(dim=1).mean()
