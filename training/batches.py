"""A batch of random crops with their targets, for each network. NaN marks a target that is not known.

Nothing here waits for the device or branches on a tensor, so a whole step can be recorded as a CUDA graph.
"""

import math

import torch
from torch import Tensor

from models import (
    BLANK,
    CORRECTION_GAIN,
    CROP_SIZE,
    FACE_SPAN,
    HIDDEN,
    NONE,
    STRIDE,
    SYMBOL,
    SYMBOL_SPAN,
    TYPICAL_WIDTH,
)
from training.augment import Draw, cover, degrade, ink_at, mirror_lamp, mottle, recolour, reprint
from training.pool import Pool, constant, grid, mapped
from training.scenes.random_scene import SIZE
from training.scenes.symbols import FAMILY_SIZE

DETECTOR_CROP = 128
_SMALLEST, _LARGEST, _TOO_LARGE = 12, 70, 100
"""Dice between the last two widths are neither rewarded nor punished; wider ones belong to another scale."""


def _compose(outer: Tensor, inner: Tensor) -> Tensor:
    linear = (outer[..., :2, None] * inner[..., None, :, :]).sum(-2)
    return linear + outer * constant(0, 0, 1)


def _inverse(maps: Tensor) -> Tensor:
    a, b, x, c, d, y = maps.flatten(1).unbind(1)
    adjugate = torch.stack([d, -b, b * y - d * x, -c, a, c * x - a * y], 1)
    return (adjugate / (a * d - b * c)[:, None]).view(-1, 2, 3)


def _encode_shape(poses: Tensor) -> Tensor:
    """As `vision.detection.pose.encode_shape`, with a mirrored pose first put right."""
    a, b, _, c, d, _ = poses.flatten(-2).unbind(-1)
    mirror = torch.sign(a * d - b * c)
    a, c = a * mirror, c * mirror
    p, q, r, s = (a + d) / 2, (c - b) / 2, (a - d) / 2, (c + b) / 2
    norm, angle = p * p + q * q, 4 * torch.atan2(q, p)
    return torch.stack(
        [norm.log() / 2, (r * p - s * q) / norm, (r * q + s * p) / norm, angle.cos(), angle.sin()], -1
    )


def _between(count: int, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(count)


def detector_batch(pool: Pool, count: int) -> tuple[Tensor, Tensor]:
    """For each cell: heat, its weight, the weight of the rest, then the other outputs."""
    rows = pool.anchors(count)
    anchor = pool.rows["box"][rows]
    wanted = _between(count, math.log(15), math.log(54)).exp()
    wanted = torch.where(torch.rand(count) < 0.04, _between(count, 110, 220), wanted)
    reach = (DETECTOR_CROP * (anchor[:, 2:] - anchor[:, :2]).mean(1) / wanted)[:, None].clamp(max=1.4 * SIZE)
    centre = (anchor[:, :2] + anchor[:, 2:]) / 2 + (torch.rand(count, 2) - 0.5) * 0.8 * reach
    centre = torch.where(torch.rand(count, 1) < 0.2, torch.rand(count, 2) * SIZE, centre)
    margin = (reach * 0.45).clamp(max=SIZE / 2)
    centre = centre.clamp(margin, SIZE - margin)
    mirror = 1 - (torch.rand(count, 1) < 0.5) * constant(2, 0)
    window = reach * (torch.randn(count, 2) * 0.06).exp() * mirror
    maps = torch.cat([torch.diag_embed(window), centre[..., None]], 2)
    picture = pool.picture[rows]
    targets = _cell_targets(pool.boxes[picture], pool.poses[picture], _inverse(maps) * DETECTOR_CROP)
    return recolour(pool.crops(rows, maps, DETECTOR_CROP, 4)), targets


def _cell_targets(boxes: Tensor, poses: Tensor, to_crop: Tensor) -> Tensor:
    """`to_crop` leads to pixels from the crop's middle."""
    zoom, shift = to_crop.diagonal(0, 1, 2)[:, None], to_crop[:, None, :, 2]
    middles, sizes = (boxes[..., :2] + boxes[..., 2:]) / 2, (boxes[..., 2:] - boxes[..., :2]) * zoom.abs()
    centres, widths, poses = middles * zoom + shift, sizes.mean(2), _compose(to_crop[:, None], poses)
    cells = grid(DETECTOR_CROP // STRIDE)[:2].flatten(1).T * DETECTOR_CROP
    distance = (cells[:, None] - centres[:, None]).square().sum(3)
    nearest = distance.amin(1, keepdim=True).clamp(max=STRIDE**2 / 2)
    spread = (0.16 * widths).clamp(min=3.5)[:, None]
    heat = (torch.exp((nearest - distance) / (2 * spread**2)) * (widths < _TOO_LARGE)[:, None]).amax(2)
    cut_off = ((middles < 4) | (middles > SIZE - 4) | (centres.abs() > DETECTOR_CROP / 2)).any(2)
    unfit = cut_off | (widths > _LARGEST) | (widths < _SMALLEST)
    geometry = [centres, (sizes / TYPICAL_WIDTH).log(), poses[..., 2], _encode_shape(poses / TYPICAL_WIDTH)]
    owner = (distance / widths[:, None] ** 2).argmin(2, keepdim=True)
    owned = torch.cat([*geometry, unfit[..., None].float()], 2).take_along_dim(owner, 1)
    centre, size, top, shape, ignored = owned.split([2, 2, 2, 5, 1], 2)
    counted = 1 - ignored[..., 0] * (heat > 0.02)
    weights = torch.stack([heat, counted, heat * (heat > 0.15) * counted], 2)
    return torch.cat([weights, (centre - cells) / STRIDE, size, (top - cells) / STRIDE, shape], 2)


def _jitter(angle: Tensor, zoom: Tensor, scale: float) -> Tensor:
    """Maps from an outline as the networks might give it to the true one."""
    count, luck = len(angle), torch.rand(len(angle), 1)
    noise = torch.randn(count, 8) * scale * torch.where(luck < 0.4, 0.35, torch.where(luck < 0.88, 1, 1.9))
    angle = angle + noise[:, 0] * 0.14
    turn = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], 1)
    edges = (turn + noise[:, 1:5] * 0.045) * (zoom * (noise[:, 5] * 0.07).exp())[:, None]
    return torch.cat([edges.view(-1, 2, 2), noise[:, 6:, None] * 0.075], 2)


def _quarter_turns(count: int) -> Tensor:
    return torch.randint(4, (count,)) * (math.pi / 2)


def _restyled(pool: Pool, rows: Tensor, jitter: Tensor, span: float, glyphs: Tensor, glare: Tensor) -> Tensor:
    """Crops with flecks and glare. Where `glyphs` is not negative, that glyph is printed on a blank die."""
    draw, to_face = Draw(len(rows)), jitter * constant(span, span, 1)
    crops = pool.crops(rows, _compose(pool.rows["pose"][rows], to_face), CROP_SIZE, 2)
    face, shown = mapped(to_face, CROP_SIZE), torch.maximum(glyphs, pool.rows["glyph"][rows])
    ink = ink_at(pool.inks[shown], face) * (shown >= 0).view(-1, 1, 1, 1)
    crops = torch.where((glyphs >= 0).view(-1, 1, 1, 1), reprint(crops, face, ink), crops)
    is_rendered_die = ~pool.rows["cocked"][rows].isnan().view(-1, 1, 1, 1)
    crops = mottle(crops, face, ink, draw.chance(0.12) & is_rendered_die)
    return mirror_lamp(crops, face, ink, draw.chance(glare.view(-1, 1, 1, 1)) & is_rendered_die)


def face_batch(pool: Pool, count: int) -> tuple[Tensor, Tensor]:
    """Each crop's class, followed by the network's other outputs."""
    rows = pool.faces(count)
    face, cocked = pool.rows["face"][rows], pool.rows["cocked"][rows]
    glyphs = torch.randint(len(pool.inks), (count,))
    printed = (face == BLANK) & pool.is_symbol[glyphs] & (torch.rand(count) < 0.1)
    face = torch.where(printed, SYMBOL, face)
    # A bold square or diamond can be outlined in place of the face that it is drawn on.
    misled = (face == SYMBOL) & (torch.rand(count) < 0.1)
    angle = _quarter_turns(count) + (misled & (torch.rand(count) < 0.6)) * (math.pi / 4)
    jitter = _jitter(angle, torch.where(misled, _between(count, 0.62, 0.9), 1), 1)
    jitter = jitter * (1 - (torch.rand(count, 1, 1) < 0.5) * constant(2, 0, 0))
    glare = torch.where(face < BLANK, 0.1, 0.25)
    crops = _restyled(pool, rows, jitter, FACE_SPAN, torch.where(printed, glyphs, -1), glare)
    covered = (torch.rand(count) < 0.025) & (face != NONE)
    truth, to_crop = _inverse(jitter), _inverse(_compose(pool.rows["pose"][rows], jitter))
    place = torch.cat([truth[:, :, 2], _encode_shape(truth)], 1) * constant(*[CORRECTION_GAIN] * 5, 1, 1)
    drop = (to_crop[:, :, :2] * pool.rows["drop"][rows][:, None]).sum(2) * 2
    geometry = torch.cat([place, drop, cocked[:, None]], 1)
    geometry = torch.where((covered | cocked.isnan())[:, None], math.nan, geometry)
    targets = torch.cat([torch.where(covered, HIDDEN, face)[:, None].float(), geometry], 1)
    return degrade(cover(crops, covered.view(-1, 1, 1, 1))), targets


def symbol_batch(pool: Pool, count: int) -> tuple[Tensor, Tensor]:
    """Whole families, and then the same again on other dice. The targets are each one's family and motif.

    Both crops of a glyph are turned alike, give or take the steps at which taught pictures are kept.
    """
    families = max(2, count // (2 * FAMILY_SIZE))
    first = torch.randint(len(pool.inks) // FAMILY_SIZE, (families, 1)) * FAMILY_SIZE
    glyphs = (first + torch.arange(FAMILY_SIZE)).flatten()
    askew = (torch.rand(families) < 0.3) * _between(families, 0, math.pi / 2)
    angle = (_quarter_turns(families) + askew).repeat_interleave(FAMILY_SIZE)
    angle = angle + (torch.rand(len(glyphs)) < 0.2) * _quarter_turns(len(glyphs))
    motifs = torch.where(pool.motifs[glyphs] < 0, 100 + glyphs, pool.motifs[glyphs])
    targets = torch.stack([torch.arange(families).repeat_interleave(FAMILY_SIZE), motifs], 1)
    glyphs, count = glyphs.repeat(2), 2 * len(glyphs)
    angle = angle.repeat(2) + (torch.rand(count) < 0.25) * _between(count, -0.3, 0.3)
    zoom = torch.where(torch.rand(count) < 0.08, _between(count, 0.7, 1.3), 1)
    rows, exists = pool.views_of(glyphs)
    printed = ~exists | (torch.rand(count) < 0.3)
    rows, glyphs = torch.where(printed, pool.blanks(count), rows), torch.where(printed, glyphs, -1)
    crops = _restyled(pool, rows, _jitter(angle, zoom, 0.6), SYMBOL_SPAN, glyphs, 0.15 + 0.25 * printed)
    return degrade(crops), targets
