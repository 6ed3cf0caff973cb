import json

import pytest

from companion.bench.reader import labels_of
from vision.dice import Die, Reading
from vision.labelled import LABELS, LabelError


@pytest.mark.parametrize(
    ("kind", "face", "read"),
    [("Blue", "4", "4"), ("blue ", 4, "4"), (" BLUE", "Credit 3", "credit-3"), ("blue", "vp_2 ", "vp-2")],
)
def test_names_are_spelt_as_freely_as_folders(tmp_path, kind, face, read):
    (tmp_path / LABELS).write_text(json.dumps({"image": "a.jpg", "dice": [{"kind": kind, "face": face}]}))
    (label,) = labels_of(tmp_path)
    assert label.agrees_with(Reading((Die("blue", read, (0, 0, 9, 9), 1),)))


def test_a_bad_line_is_named_with_its_field(tmp_path):
    (tmp_path / LABELS).write_text('{"image": "a.jpg"}\n\n{"image": "b.jpg", "values": ["six"]}\n')
    with pytest.raises(LabelError, match=r"line 3: values\.0: .*'six'"):
        labels_of(tmp_path)
