"""How wrong each network is. Targets are laid out by `batches`, with NaN for what a label lacks."""

import torch
from torch import Tensor
from torch.nn import functional

from models import CLASSES, EVEN_ODDS
from training.pool import constant


def _errors(outputs: Tensor, targets: Tensor) -> Tensor:
    errors = functional.smooth_l1_loss(outputs, targets.nan_to_num(), reduction="none", beta=0.05)
    return errors * ~targets.isnan()


def detector_loss(maps: Tensor, targets: Tensor) -> Tensor:
    """The losses of the heat map and of the geometry."""
    outputs = maps.flatten(2).transpose(1, 2)
    heat, counted, weight = targets[..., :3].unbind(-1)
    surprise = functional.binary_cross_entropy_with_logits(outputs[..., 0], heat, reduction="none")
    focal = surprise * (outputs[..., 0].sigmoid() - heat).square() * counted
    importance = constant(0.5, 0.5, 1, 1, 0.7, 0.7, 2, 2, 2, 0.4, 0.4)
    geometry = _errors(outputs[..., 1:], targets[..., 3:]) @ importance * weight
    return torch.stack([8 * focal.sum(), geometry.sum()]) / (weight.sum() + 1)


def symbol_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The losses of picking a crop's twin from the batch, and of saying of each pair whether it is one.

    The first tells taught faces apart. The second knows a symbol that was never taught.
    """
    first, second = outputs.chunk(2)
    logits = (first[:, :-1] @ second[:, :-1].T - EVEN_ODDS) / (first[:, -1:] + second[:, -1])
    family, motif = targets.unbind(1)
    twins = torch.eye(len(logits), dtype=torch.bool)
    maybe_alike = (motif[:, None] == motif) & (family[:, None] != family)
    others = logits.masked_fill(twins | maybe_alike, -1e4)
    rivals, own = torch.stack([others.logsumexp(0), others.logsumexp(1)]), logits.diagonal()
    picked = functional.softplus(rivals - own).mean()
    return torch.stack([picked, functional.softplus(-own).mean(), functional.softplus(rivals).mean()])


def face_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """The losses of the class, of the geometry and of cockedness."""
    scores, geometry, cocked = outputs.split([len(CLASSES), 9, 1], 1)
    named = functional.cross_entropy(scores, targets[:, 0].long(), label_smoothing=0.003)
    placed = _errors(geometry, targets[:, 1:10]) @ constant(1, 1, 1, 1, 1, 0.5, 0.7, 1, 1)
    leaning = functional.binary_cross_entropy_with_logits(
        cocked, targets[:, 10:].nan_to_num(), reduction="none"
    )
    return torch.stack([1.5 * named, 0.6 * placed.mean(), 0.8 * (leaning * ~targets[:, 10:].isnan()).mean()])
