"""Changes to a batch of crops that make one die stand for many. Crops are Nx3xHxW, from 0 to 255."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from training.pool import constant, grid


class Draw:
    """Random numbers, one for each crop of a batch."""

    def __init__(self, count: int) -> None:
        self.count = count

    def uniform(self, low: float = 0, high: float = 1, channels: int = 1) -> Tensor:
        return low + (high - low) * torch.rand(self.count, channels, 1, 1)

    def normal(self, spread: float = 1, channels: int = 1) -> Tensor:
        return spread * torch.randn(self.count, channels, 1, 1)

    def chance(self, probability: float | Tensor) -> Tensor:
        return self.uniform() < probability

    def axes(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """How far `points` lie along a random direction, and across it."""
        angle, x, y = self.uniform(0, math.tau), points[:, :1], points[:, 1:2]
        return angle.cos() * x + angle.sin() * y, angle.cos() * y - angle.sin() * x

    def noise(self, grains: int, size: int) -> Tensor:
        coarse = torch.randn(1, grains, grains, self.count).permute(
            0, 3, 1, 2
        )  # a GPU enlarges this quickest
        return functional.interpolate(coarse, size, mode="bilinear").transpose(0, 1).contiguous()


def _blurred(crops: Tensor, along: Tensor, across: Tensor) -> Tensor:
    """By a Gaussian with these spreads, in pixels, at a random angle."""
    count, channels, size, _ = crops.shape
    x, y = Draw(count).axes(grid(7)[None] * 7)
    kernels = torch.exp(-((x / along) ** 2 + (y / across) ** 2) / 2)
    kernels = (kernels / kernels.sum((2, 3), keepdim=True)).repeat_interleave(channels, 0)
    padded = functional.pad(crops.reshape(1, -1, size, size), (3,) * 4, mode="replicate").contiguous()
    return functional.conv2d(padded, kernels, groups=count * channels).view(crops.shape)


def ink_at(inks: Tensor, face: Tensor) -> Tensor:
    """From 0 to 1. `face` gives each pixel's place on the top face, from -0.5 to 0.5."""
    return functional.grid_sample(inks[:, None] / 255, face.permute(0, 2, 3, 1) * 2, align_corners=False)


def reprint(crops: Tensor, face: Tensor, ink: Tensor) -> Tensor:
    """Print or engrave `ink` on blank dice."""
    draw, middle = Draw(len(crops)), (face.abs().amax(1, keepdim=True) < 0.3).float()
    body = (crops * middle).sum((2, 3), keepdim=True) / (middle.sum((2, 3), keepdim=True) + 1)
    level = body.mean(1, keepdim=True)
    lighter = (level < 70) | ((level < 190) & draw.chance(0.5))
    share = draw.uniform(0.3, 0.95)
    paint = torch.where(lighter, level + (255 - level) * share, level * (1 - share))
    paint = paint * (1 + draw.normal(0.25, 3) * draw.chance(0.3)) + (crops - body) * draw.uniform()
    softness = draw.uniform(0.4, 0.9)
    soft = _blurred(ink, softness, softness)
    slope = (soft - soft.roll(1, 2)) * draw.normal() + (soft - soft.roll(1, 3)) * draw.normal()
    return (torch.lerp(crops, paint, soft) + slope * draw.uniform(0, 70) * draw.chance(0.5)).clamp(0, 255)


def _flat(face: Tensor) -> Tensor:
    """The face inside its rounded edges. Its own corners may be round or sharp."""
    draw = Draw(len(face))
    rounded = face.square().square().sum(1, keepdim=True).sqrt().sqrt()
    reach = torch.lerp(rounded, face.abs().amax(1, keepdim=True), draw.uniform(0.2, 0.9))
    return ((draw.uniform(0.34, 0.48) - reach) * draw.uniform(10, 60)).clamp(0, 1)


def mirror_lamp(crops: Tensor, face: Tensor, ink: Tensor, wanted: Tensor) -> Tensor:
    """A broad lamp whitens the flat of the face, which then looks much like a square symbol.

    The walls of an engraving face another way, and matt paint mirrors nothing, so light ink may come out
    darker than its plastic. A textured finish breaks the reflection into sparks.
    """
    draw = Draw(len(crops))
    along, across = draw.axes(face)
    beyond_edge = (along + draw.normal(0.35) - 0.1 + across**2 * draw.uniform(0, 1.5)) * draw.uniform(0.5, 9)
    white = _flat(face) * draw.uniform(0.15, 0.9) * torch.sigmoid(-beyond_edge)
    sparks = draw.noise(32, crops.shape[-1]) * draw.uniform(0.3, 0.9) + draw.uniform(-0.3, 0.7)
    white = torch.where(draw.chance(0.2), white * sparks.clamp(0, 1), white)
    matt = 4 * ink * (1 - ink) * draw.uniform() + ink * draw.uniform()
    white = white * (1 - matt * draw.chance(0.7)).clamp(0, 1)
    return torch.lerp(crops, draw.uniform(205, 255), white * wanted)


def mottle(crops: Tensor, face: Tensor, ink: Tensor, wanted: Tensor) -> Tensor:
    """Flecks, pearly streaks or glints in the plastic, and worn paint."""
    draw, size = Draw(len(crops)), crops.shape[-1]
    grain = torch.lerp(draw.noise(14, size), draw.noise(36, size), draw.uniform()) * 1.8
    streaks = torch.sin(draw.noise(5, size) * draw.uniform(2, 9)) * (1 + grain * 0.4)
    grain = torch.where(draw.chance(0.4), streaks, grain)
    share = (
        (grain - draw.uniform(0, 1.4)).clamp(0, 1) * draw.uniform(0.15, 0.6) * (1 - ink * draw.chance(0.7))
    )
    colour = torch.where(draw.chance(0.6), 255, draw.uniform(0, 255, 3))
    return torch.lerp(crops, colour, share * _flat(face) * wanted)


def cover(crops: Tensor, wanted: Tensor) -> Tensor:
    """Lay a finger or a card over part of the face."""
    draw = Draw(len(crops))
    along, across = draw.axes(grid(crops.shape[-1])[None])
    radius = draw.uniform(0.15, 0.32)
    reach = torch.hypot(
        (along - draw.uniform(0, 0.8)).clamp(min=0), across - radius - draw.uniform(-0.1, 0.08)
    )
    skin = constant(135, 165, 220).view(3, 1, 1) * draw.uniform(0.4, 1.1)
    colour = torch.where(draw.chance(0.6), skin, draw.uniform(0, 255, 3))
    shaded = colour * (1 - (reach / radius).clamp(max=1) ** 3 * draw.uniform(0, 0.45))
    return torch.lerp(crops, shaded, ((radius - reach) * 40).clamp(0, 1) * wanted)


def recolour(crops: Tensor) -> Tensor:
    """Other plastics, lamps and cameras, some of which burn out highlights and overdo colours."""
    draw = Draw(len(crops))
    order = (torch.arange(3).view(3, 1, 1) + draw.uniform(0, 9, 3) * draw.chance(0.4)).argsort(1)
    crops = crops.gather(1, order.expand_as(crops))
    grey = torch.where(draw.chance(0.07), 1, draw.uniform(-0.25, 0.35) - draw.chance(0.06) * draw.uniform())
    exposure = torch.where(draw.chance(0.86), draw.normal(0.22) - 0.05, draw.uniform(-1.2, 0.6))
    gain = torch.exp(exposure + draw.normal(0.07, 3))
    crops = torch.lerp(crops, crops.mean(1, keepdim=True), grey) * gain + draw.normal(7) + 2
    crops = ((crops / 255).clamp(1e-4, 1).log() * draw.normal(0.24).exp()).exp() * 255
    grain = torch.randn_like(crops) * draw.uniform(0, 2.4) ** 2 * draw.chance(0.3)
    return (crops + grain).clamp(0, 255)


def degrade(crops: Tensor) -> Tensor:
    """A shadow's edge, a soft or shaken lens or a sharpening one, and other colours."""
    draw = Draw(len(crops))
    beyond_edge = (draw.axes(grid(crops.shape[-1])[None])[0] + draw.normal(0.12)) * draw.uniform(6, 40)
    crops = crops * (1 - beyond_edge.clamp(0, 1) * draw.uniform(0.3, 0.7) * draw.chance(0.06))
    across = draw.uniform(0.4, 1.15)
    blurred = _blurred(crops, across + draw.chance(0.3) * draw.uniform(0, 1), across)
    amount = torch.where(draw.chance(0.2), 1, draw.uniform(-1.2, 0) * draw.chance(0.15))
    crops = recolour(torch.lerp(crops, blurred, amount))
    return torch.where(draw.chance(0.02), 255 - crops, crops)
