"""What is learnt and when it is saved, whatever the reader makes of it."""

import pytest

from models.scenes.tray import DrawnDie
from tests.vision.tracking.clips import drawn, tray
from vision.classification.example import Origin
from vision.dice import Die, Doubt, Throw, TrayDie
from vision.worker import profile_store
from vision.worker.feedback import Basis, Lesson
from vision.worker.learner import Learner
from vision.worker.profile_store import ProfileStore

FOUR = DrawnDie("blue", "4", 100, 100)


class Session:
    def __init__(self, path):
        self.now, self.thrown = 0, 0
        self.store = ProfileStore(path, lambda: self.now)
        self.learner = Learner(self.store)

    def play(self, face="4", *doubts, basis=Basis.PLAYED):
        """A 4 is read, and counts as `face`."""
        self.thrown += 1
        lying = TrayDie(str(self.thrown), Die("blue", "4", tray().box(FOUR), 0.9, doubts), new=True)
        self.learner.remember(Throw(lying.id, (lying,)), drawn((FOUR,))[:200, :200])
        self.learner.learn([Lesson(lying.id, "blue", face, basis)])
        self.store.save_if_due()
        return [example.id for example in self.store.profile.examples]


@pytest.fixture
def session(tmp_path):
    return Session(tmp_path / "dice.profile")


@pytest.mark.parametrize(
    ("face", "doubts", "basis", "origins"),
    [
        ("4", (), Basis.PLAYED, [Origin.PLAY]),
        ("4", (), Basis.CONFIRMED, [Origin.CORRECTION]),
        ("5", (), Basis.PLAYED, [Origin.CORRECTION]),
        ("4", (Doubt.FACE,), Basis.PLAYED, [Origin.CORRECTION]),
        ("4", (Doubt.FACE,), Basis.WAIVED, []),
        ("5", (Doubt.COCKED,), Basis.PLAYED, []),
    ],
)
def test_only_what_a_person_said_counts_as_an_answer(session, face, doubts, basis, origins):
    session.play(face, *doubts, basis=basis)
    assert [example.origin for example in session.store.profile.examples] == origins


def test_an_example_that_made_room_returns_when_its_successor_is_withdrawn(session):
    full = [session.play("5") for _ in range(10)][-1]
    assert len(session.play("5")) == len(full) < 10
    session.learner.learn([], [str(session.thrown)])
    assert [example.id for example in session.store.profile.examples] == full


def test_sure_throws_fill_a_face_and_then_renew_one_example_in_each_run(session):
    full = [session.play() for _ in range(6)]
    assert full[-1] == full[-2]
    session.store.save(session.store.profile)
    later = Session(session.store.path)
    later.thrown = 100
    assert later.play() == later.play() == [*full[-1][1:], "101"]


def test_an_evening_of_sure_throws_writes_the_profile_a_few_times(session, monkeypatch):
    saves = []
    monkeypatch.setattr(profile_store, "save_profile", lambda *arguments: saves.append(session.now))
    for session.now in range(0, 3 * 3600, 20):
        session.store.keep(session.store.profile, urgent=False)
        session.store.save_if_due()
    assert 3 < len(saves) <= 6


def test_play_never_overwrites_a_profile_that_cannot_be_read(tmp_path):
    (tmp_path / "dice.profile").write_bytes(b"not a zip")
    assert Session(tmp_path / "dice.profile").play("5") == ["1"]
    assert (tmp_path / "dice.profile").read_bytes() == b"not a zip"


def test_what_cannot_be_saved_is_used_all_the_same(session, monkeypatch, caplog):
    def fail(*arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr(profile_store, "save_profile", fail)
    assert session.play("5") == ["1"]
    assert "No space left" in caplog.text
