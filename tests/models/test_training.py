"""A tiny run of training and of fitting. Needs the `train` extra."""

import sys

import numpy as np
import pytest

import models
from tests.drawn_tray import ROLL, faces_of, photo
from vision.calibration.photos import calibrate_folder
from vision.classification import judges
from vision.detection.network import OnnxModel
from vision.labelled import load_labels
from vision.reader import Reader

pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(main, options):
        folders = ["--cache", str(tmp_path), "--out", str(tmp_path)]
        monkeypatch.setattr(sys, "argv", ["train", *options.split(), *folders])
        main()

    return run


def test_fine_tuning_starts_from_the_shipped_weights_and_resumes(run, tmp_path, capsys):
    from models.training.__main__ import main

    crops = photo(ROLL)[None, 100:148, 100:148]

    def changes():
        pairs = (
            [OnnxModel(each)(crops) for each in (path, tmp_path / path.name)] for path in models.FILES[:3]
        )
        return [np.abs(shipped - trained).max() for shipped, trained in pairs]

    run(main, "--fine-tune --shards 1 --scenes 4 --steps 2 --rounds 0")
    assert max(changes()) < 1e-2
    run(main, "--fine-tune --shards 1 --scenes 4 --steps 2 --rounds 1")
    assert min(changes()) > 1e-2
    run(main, "--fine-tune --shards 1 --scenes 4 --steps 2 --rounds 2")
    assert [line[:7] for line in capsys.readouterr().err.splitlines()[1:]] == ["Round 1", "Round 2"]


def test_freshly_fitted_judges_read_a_plain_throw(run, tmp_path, monkeypatch):
    from models.training.fit import main

    run(main, "--tables 7 --shards 1 --scenes 6 --steps 150")
    monkeypatch.setattr(models, "JUDGES", tmp_path / models.JUDGES.name)
    judges.shipped_judges.cache_clear()
    try:
        assert faces_of(Reader().read(photo([("d6", "3"), ("d6", "5")]))) == [("d6", "3"), ("d6", "5")]
    finally:
        judges.shipped_judges.cache_clear()


def test_held_out_tables_are_sets_that_calibrate(run, tmp_path):
    from models.training.held_out import main

    run(main, "--tables 1 --throws 2")
    labels = load_labels(tmp_path / "table-0")
    faces = calibrate_folder(tmp_path / "table-0" / "calibration").faces
    assert len(labels) == 2
    assert all(label.dice for label in labels)
    assert all(die.face in faces[die.kind] for label in labels for die in label.dice)
