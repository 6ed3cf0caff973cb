"""Muon for convolutions, which on a small budget of steps learns far more than Adam does.

PyTorch's own takes only matrices, and works in a number format that most processors emulate slowly.
"""

import torch
from torch import Tensor, nn

_HIDDEN_RATE, _OTHER_RATE, _DECAY, _MOMENTUM = 0.008, 0.003, 0.03, 0.92


def _orthogonalised(matrix: Tensor) -> Tensor:
    """By the Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix


class Optimiser:
    """Muon for the hidden weights, Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        named = dict(network.named_parameters())
        hidden = {name for name, weights in named.items() if weights.ndim > 1 and not name.startswith("head")}
        self._hidden = [(named[name], torch.zeros_like(named[name])) for name in sorted(hidden)]
        self._adam = torch.optim.Adam([weights for name, weights in named.items() if name not in hidden])

    def step(self, pace: float) -> None:
        """Apply and clear the gradients, at `pace` times the full learning rate."""
        self._adam.param_groups[0]["lr"] = _OTHER_RATE * pace
        self._adam.step()
        self._adam.zero_grad()
        with torch.no_grad():
            for weights, velocity in self._hidden:
                velocity.lerp_(weights.grad, 1 - _MOMENTUM)
                direction = _orthogonalised(weights.grad.lerp(velocity, _MOMENTUM).flatten(1))
                weights.mul_(1 - _HIDDEN_RATE * pace * _DECAY)
                weights.sub_(direction.view(weights.shape), alpha=_HIDDEN_RATE * pace)
                weights.grad = None
