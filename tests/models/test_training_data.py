"""The labels that training would learn from, checked against the shipped networks. Needs no PyTorch."""

import numpy as np
import pytest

import models
from models.scenes.random_scene import random_scene
from models.training import data
from models.training.batches import Pool, detector_sample, face_sample
from vision.detection.faces import CLASSES
from vision.detection.network import shared_network
from vision.detection.pose import decode_shape, encode_shape


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    path = tmp_path_factory.mktemp("scenes") / "shard.npz"
    data.render_shard(path, (2024, 0), [], scenes=8)
    return Pool(data.load_shard(path), [], [])


def batch(sample, pool, size):
    rng = np.random.default_rng(0)
    return map(np.array, zip(*(sample(rng, pool) for _ in range(size)), strict=True))


def test_a_seed_fixes_a_scene():
    first, again, other = (random_scene(np.random.default_rng(seed)).picture for seed in (1, 1, 2))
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
    assert np.nanmedian(np.abs(outputs[:, len(CLASSES) : -1] - targets[:, 1:-1]), axis=0).max() < 0.2


def test_the_models_stay_small():
    assert models.DETECTOR.stat().st_size + models.FACE_READER.stat().st_size < 4_000_000
