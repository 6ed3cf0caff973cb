"""A game of Space Base from no profile, through the real reader, with drawn dice."""

from random import Random

import pytest

from companion.games.commands import Face
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import AdjustDice, Begin
from companion.games.space_base.model.dice import PlutoniumDie
from companion.table.commands import Actor, IdentifyDie, InterpretThrow, Redo, Replace, Retract, Undo
from companion.table.dice.feedback import FeedbackRelay
from companion.table.dice.unlearnt import unlearnt
from models.scenes.tray import scatter
from tests.vision.tracking.clips import tray
from vision.calibration.profile_file import load_profile
from vision.classification.example import Origin
from vision.tracking import ThrowTracker
from vision.worker.learner import Learner
from vision.worker.profile_store import ProfileStore

HOST = Actor("Host")
PAIR = ("blue:1", "blue:4", "patrol:blank")


class Evening:
    def __init__(self, table, profile):
        self.table, self.now, self.throws = table, 0, 0
        self.store = ProfileStore(profile, lambda: self.now)
        self.learner = Learner(self.store)
        self._tracker, self._feedback = ThrowTracker(self.learner.read), FeedbackRelay(self.learner)
        table.start(SpaceBase, SpaceBase.practice("shroom-doom", ("Amber", "Teal"), Random(0)), HOST)
        self.do(Begin(first=0))

    @property
    def game(self):
        return self.table.snapshot.game

    @property
    def dice(self):
        return sorted(f"{die.kind}:{die.face}" for die in self.game.dice)

    def do(self, command):
        self.table.submit(command, HOST)
        self._follow()

    def own(self, *faces):
        for face in faces:
            self.do(AdjustDice(seat=1, die=PlutoniumDie("orange", face), owned=3))

    def throw(self, *dice):
        self.throws += 1
        photo = tray().draw(scatter([die.split(":") for die in dice], self.throws))
        throw = self._tracker.read_photo(photo)
        self.learner.remember(throw, photo)
        self.table.submit_throw(throw)
        self._follow()
        if held := self.game.tray.held:  # it would bring an overrun
            self.do(InterpretThrow(throw=held.throw, meaning="next"))
        return throw

    def answer(self, face):
        [query] = self.game.tray.queries
        [die] = (die for die in query.dice if die.doubts)
        self.do(IdentifyDie(query=query.id, die=die.id, shows=Face(kind=die.kind, face=face)))

    def correct(self, wrong, face):
        die = next(die for die in self.game.dice if f"{die.kind}:{die.face}" == wrong)
        roll = self.game.answered(die.roll)[0].model_dump()
        roll["dice"][die.place]["face"] = face
        self.do(Replace(key=die.roll, command=roll))

    def learnt(self, profile=None):
        return {(each.id, each.face, each.origin) for each in (profile or self.store.profile).examples}

    def _follow(self):
        self._feedback.follow(self.game)
        self.store.save_if_due()


@pytest.fixture
def evening(table, folder):
    return Evening(table, folder.profile)


def test_the_first_throw_works_and_what_it_teaches_is_saved_only_later(evening, folder):
    evening.throw(*PAIR)
    assert evening.dice == sorted(PAIR)
    assert {origin for _, _, origin in evening.learnt()} == {Origin.PLAY}
    assert not folder.profile.exists()
    evening.now += 301
    evening.store.save_if_due()
    assert evening.learnt(load_profile(folder.profile)) == evening.learnt()


def test_the_only_symbol_that_is_owned_is_never_asked_about_nor_is_the_only_new_one(evening):
    for face in ("vp-2", "credit-4"):
        evening.own(face)
        evening.throw(*PAIR, f"orange:{face}")
        assert evening.dice == sorted((*PAIR, f"orange:{face}"))


def test_a_new_symbol_is_asked_about_once_and_then_marked_as_resting_on_one_answer(evening, folder):
    evening.own("vp-2", "credit-4", "bonus-roll")
    evening.throw(*PAIR, "orange:vp-2")
    evening.answer("vp-2")
    assert "vp-2" in load_profile(folder.profile).faces["orange"]
    still = str(unlearnt(evening.game, {(each.kind, each.face) for each in evening.store.profile.examples}))
    assert "Not learnt yet: Clear dice, Orange dice (Bonus roll, 4 credits), Green dice (Right)." in still
    again = evening.throw(*PAIR, "orange:vp-2")
    assert (evening.game.tray.queries, evening.dice[2]) == ((), "orange:vp-2")
    assert [lying.die.face for lying in again.dice if lying.die.provisional] == ["vp-2"]


def test_a_wrong_answer_about_a_symbol_stops_counting_once_it_is_contradicted(evening):
    evening.own("vp-2", "credit-4", "income-1")
    evening.throw(*PAIR, "orange:vp-2")
    evening.answer("credit-4")
    evening.throw(*PAIR, "orange:vp-2")
    evening.correct("orange:credit-4", "vp-2")
    [die] = (lying.die for lying in evening.throw("orange:vp-2").dice)
    assert die.face == "vp-2" or not die.sure


def test_undoing_a_correction_or_withdrawing_a_throw_leaves_the_profile_as_it_was(evening, folder):
    for _ in range(3):
        evening.throw("blue:4", "blue:4", "patrol:blank")
    before = evening.learnt()
    evening.throw(*PAIR)
    thrown = evening.learnt()
    evening.correct("blue:1", "5")
    corrected = evening.learnt(load_profile(folder.profile))
    assert [(face, origin) for _, face, origin in corrected - thrown] == [("5", Origin.CORRECTION)]
    for command, expected in [(Undo(), thrown), (Redo(), corrected), (Retract(key="4:roll"), before)]:
        evening.do(command)
        assert evening.learnt(load_profile(folder.profile)) == expected


def test_an_undone_answer_leaves_the_profile_and_is_asked_again(evening):
    evening.own("vp-2", "credit-4")
    evening.throw(*PAIR, "orange:vp-2")
    before = evening.learnt()
    evening.answer("credit-4")
    evening.do(Undo())
    assert (evening.learnt(), len(evening.game.tray.queries)) == (before, 1)


def test_a_wrong_correction_of_pips_does_no_harm(evening):
    evening.throw(*PAIR)
    evening.correct("blue:4", "5")
    assert not any(lying.die.sure and lying.die.face == "5" for lying in evening.throw(*PAIR).dice)
