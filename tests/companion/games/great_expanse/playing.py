"""A game that is played through commands alone."""

import pytest

from companion.games.great_expanse import GreatExpanse
from companion.games.great_expanse.state import GreatExpanseLibrary, GreatExpanseSetup
from companion.games.messages import RefusalError

NAMES = ("Amber", "Coral", "Teal", "Violet", "Tan")


class Game:
    def __init__(self, players=2, **setup):
        self.rules = GreatExpanse(
            GreatExpanse.build_config(
                GreatExpanseSetup(players=NAMES[:players], **setup), GreatExpanseLibrary()
            )
        )
        self.state = self.rules.start()

    @property
    def view(self):
        return self.rules.view(self.state, self.state.active)

    @property
    def status(self):
        return self.rules.status(self.state)

    def held(self, seat=0):
        return {name: amount for name, amount in self.status.tallies[seat].items() if amount}

    def life(self):
        return {planet.tile.name: planet.life for planet in self.state.planets}

    def do(self, kind, **fields):
        command = self.rules.commands.validate_python({"type": kind, "seat": self.state.active, **fields})
        step = self.rules.apply(self.state, command)
        self.state, self.notes = step.state, [str(note) for note in step.notes]

    def play(self, kind, **fields):
        self.do(kind, turn=self.state.turn, **fields)

    def place(self, **fields):
        self.play("place-planet", alignments=["gas", "water"], **fields)

    def give(self, seat=0, **amounts):
        for counter, by in amounts.items():
            self.do("adjust", seat=seat, counter=counter, by=by)

    def planet(self, name, life=(), **cost):
        self.do("state-planet", tile={"name": name, "cost": cost})
        for owner, markers in enumerate(life):
            self.do("adjust-life", planet=name, owner=owner, by=markers)

    def pick(self, seat, resource):
        self.do("pick", seat=seat, number=self.state.players[seat].picked, resource=resource)


def refused(words):
    return pytest.raises(RefusalError, match=words)
