import json

from click.testing import CliRunner

from companion.cli.bench.learning import learning
from tests.drawn_tray import ROLL, photo
from vision.images import encode


def test_a_new_symbol_is_asked_about_once(tmp_path):
    faces, lines = [*ROLL, ("orange", "vp-2")], []
    for seed in range(4):
        (tmp_path / f"{seed}.png").write_bytes(encode(photo(faces, seed), ".png"))
        dice = [{"kind": kind, "face": face} for kind, face in faces]
        lines.append(json.dumps({"image": f"{seed}.png", "dice": dice}))
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    score = json.loads(CliRunner().invoke(learning, ["--json", str(tmp_path)]).output)
    assert score == {"throws": 4, "asked": 1, "asked_in_second_half": 0, "wrong_unasked": 0}
