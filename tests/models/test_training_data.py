"""The labels that training would learn from, checked against the shipped networks. Needs no PyTorch."""

import numpy as np
import pytest

import models
from models.scenes.random_scene import random_scene
from models.scenes.symbols import Fonts, random_series, random_symbol
from models.training import data
from models.training.batches import Pool, detector_sample, face_sample, ink_sample
from models.training.survey import tied_to_box
from vision.detection.faces import CLASSES
from vision.detection.network import shared_network
from vision.detection.pose import decode_shape, encode_shape


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    path = tmp_path_factory.mktemp("scenes") / "shard.npz"
    data.render_shard(path, (2024, 0), [], Fonts(), scenes=8)
    return Pool(
        data.load_shard(path), [], [], [data.small_ink(random_symbol(np.random.default_rng(0), Fonts()))]
    )


def batch(sample, pool, size):
    rng = np.random.default_rng(0)
    return map(np.array, zip(*(sample(rng, pool) for _ in range(size)), strict=True))


def test_a_seed_fixes_a_scene():
    first, again, other = (random_scene(np.random.default_rng(seed), Fonts()).picture for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_shape_is_coded_alike_from_any_corner():
    edges = np.array([[30.0, -8], [5, 22]])
    codes = encode_shape(np.array([edges, edges @ [[0, -1], [1, 0]], -edges]))
    np.testing.assert_allclose(decode_shape(codes), [edges] * 3)


def test_detector_targets_lie_on_dice(pool):
    crops, targets = batch(detector_sample, pool, 30)
    maps = shared_network(models.DETECTOR)(crops).transpose(0, 2, 3, 1)
    centres = targets[..., 2] > 0.99
    assert np.median(maps[centres][:, 0]) > 0
    assert np.median(np.abs(maps[centres][:, 1:] - targets[centres][:, 3:]), axis=0).max() < 0.25


def test_face_targets_match_their_crops(pool):
    crops, targets = batch(face_sample, pool, 200)
    outputs = shared_network(models.FACE_READER)(crops)
    assert np.mean(outputs[:, : len(CLASSES)].argmax(1) == targets[:, 0]) > 0.85
    errors = np.nanmedian(np.abs(outputs[:, len(CLASSES) : -1] - targets[:, 1:-1]), axis=0)
    assert errors.max() < 0.3


def test_ink_targets_match_their_crops(pool):
    crops, targets = batch(ink_sample, pool, 60)
    found, inked = shared_network(models.INK_READER)(crops)[:, 0] > 0, targets > 0.5
    assert (found & inked).sum() / (found | inked).sum() > 0.6


@pytest.mark.parametrize("seed", range(8))
def test_a_series_of_symbols_differs_in_its_numerals(seed):
    draw = random_series(np.random.default_rng(seed), Fonts())
    assert np.array_equal(draw("2"), draw("2"))
    assert 0 < np.mean(draw("2") != draw("3")) < 0.3


def test_an_outline_is_tied_to_its_box_however_it_has_drifted(pool):
    dice = np.concatenate([scene.dice for scene in pool.scenes])
    tied = np.array([tied_to_box(die["pose"] * (1.7, 1.7, 1), die["box"]) for die in dice])
    ratios = np.sqrt(np.linalg.det(tied[:, :, :2]) / np.linalg.det(dice["pose"][:, :, :2]))
    assert np.median(np.abs(ratios - 1)) < 0.06


def test_the_models_stay_small():
    assert sum(path.stat().st_size for path in models.FILES) < 4_000_000
