"""A game that is played through commands alone, on figures made up for the tests."""

import pytest

from companion.games.exobase import ExoBase
from companion.games.exobase.figures import Founder, Hazard, Layout, Location, LocationLevel, Space, Trackers
from companion.games.exobase.goods import RESOURCES
from companion.games.exobase.rulebook import PARTLY_KNOWN
from companion.games.exobase.state import ExoBaseLibrary, ExoBaseSetup
from companion.games.messages import RefusalError

CREW = ("Red", "Blue", "Green", "Gold")
FIGURES = (
    *PARTLY_KNOWN.values(),
    *(Founder(name=name) for name in CREW),
    Trackers(last_day=8, green=dict.fromkeys(RESOURCES, 2)),
    Layout(opposite_hab="Power Station"),
    Hazard(low=2, high=99),
    Location(name="Greenhouse", target=1),
    Location(name="Hab", target=2),
    Location(name="Machine Shop", target=3),
    Location(name="Power Station", target=4),
    LocationLevel(name="Refinery", number=1, energy=1),
    Space(name="Greenhouse", number=1, gain={"food": 2}),
    Space(name="Hab", number=1, heal=2),
    Space(name="Machine Shop", number=1, gain={"minerals": 2}, other={"metal": 1}),
    Space(name="Machine Shop", number=2, cost={"metal": 2}, gain={"any": 1}),
    Space(name="Lab", number=1, gain={"gas": 1}),
)


class Game:
    def __init__(self, *figures, crew=CREW, begin=True, known=FIGURES, **setup):
        library = ExoBaseLibrary(figures=(*known, *figures))
        self.rules = ExoBase(
            ExoBase.build_config(ExoBaseSetup(player="Solo", founders=crew, **setup), library)
        )
        self.state = self.rules.start()
        if begin:
            self.end_phase()

    @property
    def view(self):
        return self.rules.view(self.state, 0)

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def stored(self):
        return {name: amount for name, amount in self.state.storage.items() if amount}

    @property
    def made(self):
        return {name: amount for name, amount in self.view.production.items() if amount}

    @property
    def health(self):
        return [pawn.health for pawn in self.state.pawns]

    @property
    def choices(self):
        return list(self.view.question.choices)

    @property
    def request(self):
        return next(iter(self.rules.dice_wanted(self.state)), None)

    def site(self, name):
        return self.rules.colony(self.state).site(name)

    def do(self, kind, **fields):
        step = self.rules.apply(self.state, self.rules.commands.validate_python({"type": kind, **fields}))
        self.state, self.notes = step.state, [str(note) for note in step.notes]

    def today(self, kind, **fields):
        self.do(kind, turn=self.state.turn, **fields)

    def end_phase(self):
        self.today("end-phase", phase=self.state.phase)

    def adjust(self, counter, of=None, by=1):
        self.do("adjust", counter=counter, of=of, by=by)

    def stock(self, **amounts):
        for name, amount in amounts.items():
            self.adjust("storage", name, amount)

    def work(self, founder, card, number=1, *, other=False, task=False):
        key = Space(name=card, number=number, task=task).key
        self.today("place", founder=founder, job={"type": "work", "space": key, "other": other})

    def upgrade(self, founder, card, level):
        self.today("place", founder=founder, job={"type": "raise", "name": card, "level": level})

    def build(self, founder, card, *doors):
        self.upgrade(founder, card, 1)
        self.do("set-doors", name=card, doors=doors)

    def repair(self, founder, card):
        self.today("place", founder=founder, job={"type": "repair", "name": card})

    def roll(self, *faces):
        self.do("roll", request=self.request.id, dice=[{"kind": "d6", "face": str(face)} for face in faces])

    def answer(self, choice):
        self.do("answer", question=self.view.question.id, choice=choice)

    def hazard(self, **effects):
        """End placement, and roll a hazard with these effects."""
        self.do("state-figures", figures=[Hazard(low=2, high=99, **effects)])
        if self.state.phase == "placement":
            self.end_phase()
        self.roll(6)

    def nightfall(self):
        self.hazard()

    def next_day(self):
        if self.state.phase != "night":
            self.nightfall()
        self.end_phase()


def refused(words):
    return pytest.raises(RefusalError, match=words)
