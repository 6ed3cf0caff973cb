"""The two networks. Both take pictures as floats from 0 to 255, blue first."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision.detection.faces import CLASSES, CROP_SIZE


def _conv(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, depth: int = 1) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(_conv(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


class Detector(nn.Module):
    """For each cell: a score, the box's centre and log size, the top face's centre, and its shape."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 32, 4, 6), _conv(32, 48, 2), _Residual(48))
        self.coarse = nn.Sequential(
            _conv(48, 64, 2), _Residual(64, 2), _conv(64, 48, kernel=1), nn.Upsample(scale_factor=2)
        )
        self.mix = _conv(48, 48)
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
            _conv(3, 24, 2, 4),
            _conv(24, 48, 2),
            _Residual(48),
            _conv(48, 64, 2),
            _Residual(64),
            _conv(64, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * (CROP_SIZE // 16) ** 2, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(),
        )
        self.head = nn.Linear(192, len(CLASSES) + 10)
        self.head.weight.data *= 0.1

    def forward(self, pictures: Tensor) -> Tensor:
        # Judged against the middle of the crop, a die looks alike under any lamp.
        middle = pictures[:, :, CROP_SIZE // 6 : -CROP_SIZE // 6, CROP_SIZE // 6 : -CROP_SIZE // 6]
        level = middle.mean((2, 3), keepdim=True)
        contrast = (middle - level).abs().mean((1, 2, 3), keepdim=True)
        return self.head(self.body((pictures - level) / (1.5 * contrast + 6)))


def export(network: nn.Module, path: Path) -> None:
    free = {0: "batch", 2: "height", 3: "width"} if isinstance(network, Detector) else {0: "batch"}
    unfinished = path.with_suffix(".part")
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, CROP_SIZE, CROP_SIZE),),
        unfinished,
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        dynamo=False,
        opset_version=17,
    )
    unfinished.replace(path)
    network.train()
