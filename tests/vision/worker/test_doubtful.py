import io
import json
import zipfile

from vision.dice import Die, Doubt, Throw, TrayDie
from vision.worker.doubtful import DoubtfulThrows


def test_only_the_latest_throws_are_kept_and_a_torn_label_is_left_out(tmp_path):
    store = DoubtfulThrows(tmp_path / "dice.profile", most=3)
    for face in "12345":
        die = Die("blue", face, (0, 0, 9, 9), 0.5, (Doubt.FACE,))
        store.keep(Throw(f"throw{face}", (TrayDie("die", die, new=True),)), face.encode(), {})
    assert len(list(store.folder.iterdir())) == 6
    next(store.folder.glob("*throw4.json")).write_text('{"dice": [')

    store.export(exported := io.BytesIO())
    with zipfile.ZipFile(exported) as archive:
        labels = [json.loads(line) for line in archive.read("labels.jsonl").splitlines()]
        assert [archive.read(label["image"]) for label in labels] == [b"3", b"5"]
    assert [label["dice"][0]["face"] for label in labels] == ["3", "5"]
    assert len(store) == 2
