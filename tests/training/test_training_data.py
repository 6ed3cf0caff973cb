"""The scenes and labels that training learns from. Needs no PyTorch."""

from itertools import combinations

import numpy as np
import pytest

import models
from training.data import TrainingExample, render_scene, tied_to_box, tiles, with_negatives
from training.scenes.symbols import FAMILY_SIZE, Fonts, random_family
from vision.detection.detector import same_place
from vision.detection.pose import decode_shape, encode_shape


def scene(seed):
    rng = np.random.default_rng(seed)
    return render_scene(rng, Fonts(), random_family(rng, Fonts()), [])


@pytest.fixture(scope="module")
def scenes():
    return [scene(seed) for seed in range(4)]


def test_a_seed_fixes_a_scene(scenes):
    assert np.array_equal(scenes[0].picture, scene(0).picture)
    assert not np.array_equal(scenes[0].picture, scenes[1].picture)


def test_a_shape_is_coded_alike_from_any_corner():
    edges = np.array([[30.0, -8], [5, 22]])
    codes = encode_shape(np.array([edges, edges @ [[0, -1], [1, 0]], -edges]))
    np.testing.assert_allclose(decode_shape(codes), [edges] * 3)


def test_the_faces_of_a_family_differ_however_they_are_turned():
    for seed in range(20):
        family = random_family(np.random.default_rng(seed), Fonts())
        assert len(family) == FAMILY_SIZE
        for one, other in combinations(family, 2):
            assert min(np.mean(np.rot90(one.ink, turn) != other.ink) for turn in range(4)) > 0.005


def test_hard_negatives_lie_on_no_die(scenes):
    rng, count = np.random.default_rng(0), 0
    for each in scenes:
        for negative in with_negatives(rng, each).dice[len(each.dice) :]:
            count += 1
            assert negative["face"] == models.NONE
            assert same_place(negative["box"], each.dice["box"]).max() < 0.4
    assert count


def test_a_photos_tiles_keep_each_die_under_its_box(scenes):
    picture, dice = np.zeros((900, 1400, 3), np.uint8), scenes[0].dice[:1].repeat(3)
    dice["box"], dice["face"] = [(20, 30, 120, 130), (1250, 700, 1350, 800), (600, 400, 700, 500)], range(3)
    for face, (left, top, right, bottom) in enumerate(dice["box"].astype(int)):
        picture[top:bottom, left:right, face] = 255
    seen = set()
    for tile in tiles(np.random.default_rng(0), TrainingExample(picture, dice)):
        for die in tile.dice[((tile.dice["box"] > 0) & (tile.dice["box"] < len(tile.picture))).all(1)]:
            left, top, right, bottom = die["box"].round().astype(int)
            assert tile.picture[top:bottom, left:right, die["face"]].mean() > 240
            seen.add(die["face"])
    assert seen == {0, 1, 2}


def test_an_outline_is_tied_to_its_box_however_it_has_drifted(scenes):
    dice = np.concatenate([each.dice for each in scenes])
    tied = np.array([tied_to_box(die["pose"] * (1.7, 1.7, 1), die["box"]) for die in dice])
    ratios = np.sqrt(np.linalg.det(tied[:, :, :2]) / np.linalg.det(dice["pose"][:, :, :2]))
    assert np.median(np.abs(ratios - 1)) < 0.06


def test_the_models_stay_small():
    assert sum(path.stat().st_size for path in models.FILES) < 4_000_000
