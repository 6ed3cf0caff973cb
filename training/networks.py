"""The three networks. All take pictures as floats from 0 to 255, blue first."""

import copy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from models import CLASSES, CROP_SIZE, EMBEDDING_SIZE

_TRAINED_NORM = 1.5
"""About the length that a filter reaches in training, which sets how far a step turns it."""


class _Convolution(nn.Sequential):
    def __init__(self, before: int, after: int, stride: int = 1, kernel: int = 3) -> None:
        convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
        super().__init__(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, depth: int = 1) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(_Convolution(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


class Detector(nn.Module):
    """For each cell: a score, the box's centre and log size, the top face's centre, and its shape."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_Convolution(3, 32, 4, 6), _Convolution(32, 48, 2), _Residual(48))
        self.coarse = nn.Sequential(
            _Convolution(48, 64, 2),
            _Residual(64, 2),
            _Convolution(64, 48, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        self.mix = _Convolution(48, 48)
        self.head = nn.Conv2d(48, 12, 1)
        self.head.weight.data *= 0.1
        self.head.bias.data = torch.tensor([-3.0] + [0] * 11)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures / 64 - 1.7)
        return self.head(self.mix(fine + self.coarse(fine)))


class FaceReader(nn.Module):
    """For each crop: class scores, then the top face's centre and shape, the drop, and a cocked score."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _Convolution(3, 24, 2, 4),
            _Convolution(24, 48, 2),
            _Residual(48),
            _Convolution(48, 64, 2),
            _Residual(64),
            _Convolution(64, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * (CROP_SIZE // 16) ** 2, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(),
        )
        self.head = nn.Linear(192, len(CLASSES) + 10)
        self.head.weight.data *= 0.1

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.body(_standardised(pictures)))


class Embedder(nn.Module):
    """For each crop: a unit vector, the same for one symbol at one turn, and its variance."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _Convolution(3, 32, 2, 4),
            _Convolution(32, 64, 2),
            _Residual(64),
            _Convolution(64, 96, 2),
            _Residual(96),
            _Convolution(96, 96, 2),
            nn.Flatten(),
        )
        self.head = nn.Linear(96 * (CROP_SIZE // 16) ** 2, EMBEDDING_SIZE + 1)

    def forward(self, pictures: Tensor) -> Tensor:
        vector, doubt = self.head(self.body(_standardised(pictures))).float().split([EMBEDDING_SIZE, 1], 1)
        return torch.cat([nn.functional.normalize(vector), 0.015 + 0.3 * torch.sigmoid(doubt / 8 - 2)], 1)


def _standardised(pictures: Tensor) -> Tensor:
    """Judged against the middle of the crop, a die looks alike under any lamp."""
    middle = pictures[:, :, CROP_SIZE // 6 : -CROP_SIZE // 6, CROP_SIZE // 6 : -CROP_SIZE // 6]
    level = middle.mean((2, 3), keepdim=True)
    contrast = (middle - level).abs().mean((1, 2, 3), keepdim=True)
    return (pictures - level) / (1.5 * contrast + 6)


def restore(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Undo `export`, which folds batch norms into convolutions. `pictures` give them their statistics."""
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    network.load_state_dict(arrays, strict=False)
    layers = [node for node in graph.node if node.op_type in ("Conv", "MatMul")]
    folded = iter([arrays[name] for name in node.input[1:]] for node in layers)

    def unfold(block: nn.Sequential, inputs: tuple[Tensor]) -> None:
        (convolution, norm, _), (weight, bias) = block, next(folded)
        gain = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / _TRAINED_NORM
        convolution.weight.copy_(weight / gain[:, None, None, None])
        variance, mean = torch.var_mean(convolution(*inputs), (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + gain * mean)

    def transpose(linear: nn.Linear, _: tuple[Tensor]) -> None:
        linear.weight.copy_(next(folded)[0].T)

    hooks = [
        module.register_forward_pre_hook(transpose if isinstance(module, nn.Linear) else unfold)
        for module in network.modules()
        if isinstance(module, _Convolution) or (isinstance(module, nn.Linear) and module.bias is None)
    ]
    with torch.no_grad():
        network.eval()(pictures)
    for hook in hooks:
        hook.remove()
    network.train()


def export(network: nn.Module, path: Path) -> None:
    free = {0: "batch", 2: "height", 3: "width"} if isinstance(network, Detector) else {0: "batch"}
    unfinished = path.with_suffix(".part")
    with torch.device("cpu"):
        torch.onnx.export(
            copy.deepcopy(network).to("cpu", memory_format=torch.contiguous_format).eval(),
            (torch.zeros(1, 3, CROP_SIZE, CROP_SIZE),),
            unfinished,
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            dynamo=False,
            opset_version=17,
        )
    unfinished.replace(path)
