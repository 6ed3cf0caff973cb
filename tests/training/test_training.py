"""The batches, and a tiny run of training and of fitting. Needs the `train` extra."""

import sys

import numpy as np
import pytest

import models
from companion.games.space_base.evaluation.network import Network, shipped
from companion.games.space_base.model.saga import Mode
from tests.drawn_tray import ROLL, faces_of, photo
from training.data import render_scene, with_negatives
from training.scenes.symbols import Fonts, random_family
from training.strategy.games import Kind
from training.strategy.selfplay import play
from vision.calibration.photos import calibrate_folder
from vision.classification.perceptrons import shipped_classifiers
from vision.detection.network import OnnxModel, shared_network
from vision.labelled import load_labels
from vision.reader import Reader

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(main, options):
        folders = ["--workers", "1", "--out", str(tmp_path)]
        monkeypatch.setattr(sys, "argv", ["train", *options.split(), *folders])
        main()

    return run


@pytest.fixture(scope="module")
def pool():
    from training.pool import Pool

    rng = np.random.default_rng(0)
    library = [glyph for _ in range(4) for glyph in random_family(rng, Fonts())]
    pool = Pool(12, library)
    pool.add([with_negatives(rng, render_scene(rng, Fonts(), library, [])) for _ in range(12)])
    pool.index()
    return pool


def shipped_outputs(network, batch, pool, count):
    """For a batch of its own training data, with the targets."""
    torch.manual_seed(0)
    crops, targets = batch(pool, count)
    return shared_network(network)(crops.permute(0, 2, 3, 1).round().byte().numpy()), targets.numpy()


def test_detector_targets_lie_on_dice(pool):
    from training.batches import detector_batch

    maps, targets = shipped_outputs(models.DETECTOR, detector_batch, pool, 30)
    centres = targets[..., 2] > 0.99
    found = maps.transpose(0, 2, 3, 1).reshape(*centres.shape, -1)[centres]
    assert np.median(found[:, 0]) > 0
    assert np.median(np.abs(found[:, 1:] - targets[centres][:, 3:]), axis=0).max() < 0.25


def test_face_targets_match_their_crops(pool):
    from training.batches import face_batch

    outputs, targets = shipped_outputs(models.FACE_READER, face_batch, pool, 200)
    assert np.mean(outputs[:, : len(models.CLASSES)].argmax(1) == targets[:, 0]) > 0.85
    errors = np.nanmedian(np.abs(outputs[:, len(models.CLASSES) : -1] - targets[:, 1:-1]), axis=0)
    assert errors.max() < 0.3


def test_a_gpu_would_cut_the_same_crops(pool):
    maps, pictures = torch.tensor([[[70.0, 20, 200], [-20, 70, 30]]] * 2), torch.tensor([0, 5])
    assert (pool._gathered(pictures, maps, 48) - pool._warped(pictures, maps, 48)).abs().mean() < 1


def test_twins_show_one_symbol(pool):
    from training.batches import symbol_batch

    outputs, targets = shipped_outputs(models.EMBEDDER, symbol_batch, pool, 240)
    first, second = outputs[:, :-1].reshape(2, len(targets) // 6, 6, -1)
    assert np.mean((first @ second.transpose(0, 2, 1)).argmax(2) == np.arange(6)) > 0.8


def test_training_starts_from_the_shipped_weights(run, tmp_path):
    from training.__main__ import main

    crops = photo(ROLL)[None, 100:148, 100:148]
    run(main, "--scenes 4 --families 4 --batch 96 --minutes 0.02 --rounds 2")
    for path in models.NETWORKS:
        before, trained = (OnnxModel(each)(crops).ravel() for each in (path, tmp_path / path.name))
        assert not np.allclose(before, trained, atol=1e-3)
        assert np.corrcoef(before, trained)[0, 1] > 0.5


def test_freshly_fitted_classifiers_read_a_plain_throw(run, tmp_path, monkeypatch):
    from training.fit import main

    run(main, "--tables 7 --scenes 10 --steps 150")
    monkeypatch.setattr(models, "CLASSIFIERS", tmp_path / models.CLASSIFIERS.name)
    shipped_classifiers.cache_clear()
    try:
        assert faces_of(Reader().read(photo([("d6", "3"), ("d6", "5")]))) == [("d6", "3"), ("d6", "5")]
    finally:
        shipped_classifiers.cache_clear()


def test_held_out_tables_are_sets_that_calibrate(run, tmp_path):
    from training.held_out import main

    run(main, "--tables 1 --throws 2")
    labels = load_labels(tmp_path / "table-0")
    faces = calibrate_folder(tmp_path / "table-0" / "calibration").faces
    assert len(labels) == 2
    assert all(label.dice for label in labels)
    assert all(die.face in faces[die.kind] for label in labels for die in label.dice)


def test_self_play_teaches_a_new_evaluation_who_is_ahead(tmp_path):
    from training.strategy.learner import Learner

    learner, kind = Learner(seed=0, start=None), Kind(Mode.BASE, 2)
    judged = play(kind, 16, shipped(), seed=9, decay=1).features

    def agreement(arrays):
        return np.corrcoef(Network(arrays).forward(judged).chance, shipped().forward(judged).chance)[0, 1]

    before = agreement(learner.arrays())
    for seed in range(3):
        samples = play(kind, 48, Network(learner.arrays()), seed, decay=0.98)
        learner.learn(samples.features, samples.targets, progress=0)
    learner.save(tmp_path / "fit.npz")
    assert before < 0.7 < agreement(dict(np.load(tmp_path / "fit.npz")))
