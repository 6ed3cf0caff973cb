"""How wrong each network is. Targets are laid out by `batches`, with NaN for what a label lacks."""

import torch
from torch import Tensor
from torch.nn import functional

from vision.detection.faces import CLASSES


def _errors(outputs: Tensor, targets: Tensor) -> Tensor:
    errors = functional.smooth_l1_loss(outputs, targets.nan_to_num(), reduction="none", beta=0.05)
    return errors * ~targets.isnan()


def detector_loss(maps: Tensor, targets: Tensor) -> Tensor:
    """The losses of the heat map and of the geometry."""
    outputs = maps.permute(0, 2, 3, 1)
    heat, counted, weight = targets[..., :3].unbind(-1)
    surprise = functional.binary_cross_entropy_with_logits(outputs[..., 0], heat, reduction="none")
    focal = surprise * (outputs[..., 0].sigmoid() - heat).square() * counted
    importance = torch.tensor([0.5, 0.5, 1, 1, 0.7, 0.7, 2, 2, 2, 0.4, 0.4])
    geometry = _errors(outputs[..., 1:], targets[..., 3:]) @ importance * weight
    return torch.stack([8 * focal.sum(), geometry.sum()]) / (weight.sum() + 1)


def ink_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """The middle counts most, since numerals lie there."""
    across = torch.linspace(-1, 1, targets.shape[-1]).square()
    weights = 0.5 + 3 * torch.exp(-4 * (across + across[:, None]))
    return functional.binary_cross_entropy_with_logits(logits[:, 0], targets, weights).reshape(1) * 4


def face_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The losses of the class, of the geometry and of cockedness."""
    scores, geometry, cocked = outputs.split([len(CLASSES), 9, 1], 1)
    named = functional.cross_entropy(scores, targets[:, 0].long(), label_smoothing=0.005)
    placed = _errors(geometry, targets[:, 1:10]) @ torch.tensor([1, 1, 1, 1, 1, 0.5, 0.7, 1, 1])
    leaning = functional.binary_cross_entropy_with_logits(
        cocked, targets[:, 10:].nan_to_num(), reduction="none"
    )
    return torch.stack([named, 0.6 * placed.mean(), 0.5 * (leaning * ~targets[:, 10:].isnan()).mean()])
