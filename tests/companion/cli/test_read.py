import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.bench.reader import reader as bench_reader
from companion.cli.dice_count import count_doubts, kinds_named
from models.scenes.film import tumble
from models.scenes.tray import HEIGHT, WIDTH, scatter
from tests.drawn_tray import ROLL, photo, profile, tray
from vision.calibration.profile_file import save_profile
from vision.dice import Die, ExpectedKind, Reading
from vision.images import load_photo
from vision.labelled import Label, Score, load_labels


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_profile(profile(), tmp_path / "table.profile")
    cv2.imwrite("roll.jpg", photo(ROLL))
    cv2.imwrite("short.jpg", photo(ROLL[1:]))


def read(*arguments):
    return CliRunner().invoke(main, ["read", "--profile", "table.profile", *arguments])


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def reading_of(*kinds):
    return Reading(tuple(Die(kind, "1", (0, 0, 1, 1), 1) for kind in kinds))


def test_a_json_line_for_each_photo_in_order():
    short, roll = lines(read("--json", "./short.jpg", "roll.jpg"))
    assert (short["source"], short["sure"], short["doubts"]) == ("./short.jpg", False, ["too-few-blue"])
    assert (roll["source"], roll["sure"]) == ("roll.jpg", True)
    assert sorted((die["kind"], die["face"]) for die in roll["dice"]) == ROLL
    assert all(len(die["box"]) == 4 and 0.9 < die["confidence"] <= 1 for die in roll["dice"])


def test_a_games_dice_need_no_profile():
    cv2.imwrite("hit.jpg", photo([*ROLL, ("orange", "vp-2"), ("green", "blank")]))
    result = CliRunner().invoke(
        main, ["read", "--json", "--game", "space-base", "roll.jpg", "hit.jpg", "short.jpg"]
    )
    roll, hit, short = lines(result)
    assert (sorted((die["kind"], die["face"]) for die in roll["dice"]), roll["sure"]) == (ROLL, True)
    assert {(die["kind"], die["face"]) for die in hit["dice"]} == {*ROLL, ("orange", "?"), ("green", "blank")}
    assert (hit["doubts"], short["doubts"]) == (["face"], ["too-few-blue"])


def test_a_bad_file_is_named_and_the_rest_are_read():
    result = read("gone.jpg", "gone.mp4", "short.jpg")
    assert result.exit_code == 1
    assert [line.split(":")[1].strip() for line in result.stderr.splitlines()] == ["gone.jpg", "gone.mp4"]
    assert result.stdout.startswith("short.jpg: ")
    assert result.stdout.endswith("[unsure: too-few-blue]\n")


def test_a_damaged_profile_is_named():
    result = CliRunner().invoke(main, ["read", "--profile", "short.jpg", "roll.jpg"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "short.jpg: damaged, or not a dice profile" in result.stderr


def film_a_throw(name, still_frames):
    rolling = list(tumble(tray(), scatter(ROLL), 6, np.random.default_rng(0)))
    video = cv2.VideoWriter(name, cv2.VideoWriter.fourcc(*"MJPG"), 15, (WIDTH, HEIGHT))
    for frame in [tray().draw()] * 8 + rolling + rolling[-1:] * still_frames:
        video.write(frame)
    video.release()


def test_a_video_gives_a_line_for_its_throw():
    film_a_throw("throw.avi", 12)
    (line,) = lines(read("--json", "throw.avi"))
    assert sorted((die["kind"], die["face"]) for die in line["dice"] if die["new"]) == ROLL
    assert 13 / 15 <= line["time"] <= 13 / 15 + 0.3


def test_a_truncated_video_gives_its_throws_and_then_fails(tmp_path):
    film_a_throw("whole.avi", 30)
    whole = (tmp_path / "whole.avi").read_bytes()
    (tmp_path / "cut.3GP").write_bytes(whole[: len(whole) * 2 // 3])
    result = read("--json", "cut.3GP")
    assert (result.exit_code, len(lines(result))) == (1, 1)
    assert "cut.3GP" in result.stderr


def test_a_video_without_a_throw_is_named():
    video = cv2.VideoWriter("bare.avi", cv2.VideoWriter.fourcc(*"MJPG"), 15, (WIDTH, HEIGHT))
    for frame in [tray().draw()] * 3:
        video.write(frame)
    video.release()
    result = read("--json", "bare.avi")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "bare.avi: no throw" in result.stderr


def test_pictures_are_annotated_and_doubtful_throws_exported(tmp_path):
    original = (tmp_path / "roll.jpg").read_bytes()
    read("--annotate", ".", "--export-doubtful", "doubtful", "roll.jpg", "short.jpg")
    assert (tmp_path / "roll.jpg").read_bytes() == original
    assert cv2.absdiff(load_photo(tmp_path / "roll-2.jpg"), load_photo(tmp_path / "roll.jpg")).max() > 100
    (label,) = load_labels(tmp_path / "doubtful")
    assert sorted((die.kind, die.face) for die in label.dice) == ROLL[1:]
    assert np.array_equal(load_photo(tmp_path / "doubtful" / label.image), load_photo(tmp_path / "short.jpg"))


@pytest.mark.parametrize(
    ("kinds", "doubts"),
    [
        ("blue blue patrol orange", []),
        ("bonus bonus", []),
        ("orange green", []),
        ("", ["no-dice"]),
        ("blue blue", ["too-few-patrol"]),
        ("blue blue blue patrol patrol", ["too-many-blue", "too-many-patrol"]),
        ("bonus", ["too-few-bonus"]),
    ],
)
def test_the_dice_that_belong_together(kinds, doubts):
    assert count_doubts(reading_of(*kinds.split()), kinds_named(profile().faces)) == doubts


def test_a_table_without_a_patrol_die_does_not_miss_it():
    assert count_doubts(reading_of("blue", "blue"), kinds_named(["blue"])) == []


def test_scoring():
    score, one = Score(), reading_of("d6")
    score.count(Label(image="right", values=[1]), one, sure=True)
    score.count(Label(image="wrong", values=[1, 1]), one, sure=True)
    score.count(Label(image="glare", values=[2], illegible=True), one, sure=False)
    score.count(Label(image="cocked", values=[1], cocked=True), one, sure=False)
    assert score == Score(throws=2, exact=1, sure=2, wrong_while_sure=1, cocked=1, cocked_flagged=1)


def test_untaught_scoring_wants_a_question_only_where_several_symbols_are_possible():
    kinds = [ExpectedKind("patrol", ("blank", "ship")), ExpectedKind("orange", ("blank", "vp-2", "vp-3"))]
    dice = [{"kind": "patrol", "face": "ship"}, {"kind": "orange", "face": "vp-2"}]
    assert [die.face for die in Label(image="a", dice=dice).untaught(kinds).dice] == ["ship", "?"]


def test_the_bench_names_a_bad_label(tmp_path):
    (tmp_path / "labels.jsonl").write_text('{"image": "roll.jpg", "values": [1]}\n{"values": [2]}\n')
    assert "labels.jsonl, line 2: image" in CliRunner().invoke(bench_reader, ["."]).stderr
