"""Muon for convolutions, which on a small budget of steps learns far more than Adam does.

PyTorch's own takes only matrices, and works in a number format that most processors emulate slowly.
"""

import torch
from torch import Tensor, nn

_HIDDEN_RATE, _OTHER_RATE, _DECAY = 0.01, 0.003, 0.03
_MOMENTUM, _MEMORY = 0.92, 0.99


def _orthogonalised(matrix: Tensor) -> Tensor:
    """By the Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        factor = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix


class Optimiser:
    """Muon for the hidden weights, Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        named = dict(network.named_parameters())
        self._weights = list(named.values())
        self._hidden = [each.ndim > 1 and not name.startswith("head") for name, each in named.items()]
        self._moments = [(torch.zeros_like(each), torch.zeros_like(each)) for each in self._weights]

    def step(self, loss: Tensor, pace: Tensor) -> None:
        """At `pace` times the full learning rate."""
        gradients = torch.autograd.grad(loss, self._weights)
        hidden_rate, other_rate = _HIDDEN_RATE * pace, _OTHER_RATE * pace
        with torch.no_grad():
            for weights, gradient, hidden, (mean, square) in zip(
                self._weights, gradients, self._hidden, self._moments, strict=True
            ):
                mean.lerp_(gradient, 1 - _MOMENTUM)
                if hidden:
                    direction = _orthogonalised(gradient.lerp(mean, _MOMENTUM).flatten(1)).view(weights.shape)
                    weights.addcmul_(direction.add(weights, alpha=_DECAY), hidden_rate, value=-1)
                else:
                    square.lerp_(gradient.square(), 1 - _MEMORY)
                    weights.addcdiv_(mean * other_rate, square.sqrt() + 1e-8, value=-1)
