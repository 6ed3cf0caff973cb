"""A game of Space Base whose dice come from the camera."""

from companion.table.commands import Actor, InterpretThrow
from companion.table.dice import unannounced
from tests.companion.games.space_base.playing import AtTable
from tests.companion.table.dice.camera import die, ids
from vision.dice import Throw, TrayDie

BYSTANDER = Actor("Green", frozenset({2}), is_host=False)


class Watched(AtTable):
    """Red, Blue and Green under a camera."""

    def __init__(self, table, mode="base", players=3, **options):
        super().__init__(table, mode, players, **options)

    def throw(self, *faces, others=(), kept=(), kind="blue", **details):
        patrol = [die("patrol", "blank")] * (len(faces) == 2 and kind == "blue" and self.setup.mode != "base")
        self.thrown = [*(die(kind, str(face)) for face in faces), *patrol, *others]
        self.latest = next(ids)
        lying = [TrayDie(old.id, old.die, new=False) for old in kept]
        self.table.submit_throw(Throw(self.latest, (*lying, *self.thrown), **details))
        return self.refresh()

    def say(self, meaning, throw=None):
        self.table.submit(InterpretThrow(throw=throw or self.latest, meaning=meaning), BYSTANDER)
        return self.refresh()

    @property
    def position(self):
        return self.turn, self.state.turn.dice

    @property
    def guess(self):
        guess = unannounced.standing_guess(self.now)
        return guess and str(guess.title)

    @property
    def question(self):
        held = self.now.tray.held
        return held and [str(each.title) for each in unannounced.answers(self.rules, self.state, held)]

    @property
    def boards(self):
        return [self.now.pieces(seat) for seat in self.now.board_seats]
