"""A game to test on, set up in a line."""

import pytest

from companion.games.commands import Face, Roll
from companion.games.messages import RefusalError
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.model.setup import SpaceBaseLibrary, SpaceBaseSetup
from companion.games.space_base.model.track import Track
from companion.games.space_base.views import ways
from companion.table.commands import Actor, Dismiss, Replace, Retract
from companion.table.storage.documents import library_name

NAMES = ("Red", "Blue", "Green", "Gold", "Teal", "Pink", "Grey")
QUIET = Track(spaces=(0,))


def die(name):
    """From a name such as "orange:vp-2"."""
    return PlutoniumDie(*name.split(":"))


def card(name, station="", deployed="", **fields):
    return Card(
        **{"name": name, "level": 1, "sector": 1, "cost": 1, **fields}, station=station, deployed=deployed
    )


HOST = Actor("Host")


class Play:
    """Begins with seat 0, starting ships only and every counter at 0, unless `begin` is false."""

    def __init__(self, mode="base", players=2, *, begin=True, track=QUIET, cards=(), library=None, **options):
        library = library or SpaceBaseLibrary(tracks=dict.fromkeys(("2-3", "4-5", "6-7"), track), cards=cards)
        self.setup = SpaceBaseSetup(**{"names": NAMES[:players], "mode": mode, "story": 12, **options})
        self.rules = self.set_up(library)
        self.state = self.rules.start()
        self.history = [(None, self.state)]
        if begin:
            self.do(c.Begin(first=0))
            for seat in range(players):
                self.set(seat, credits=0, income=0, tokens=0)

    def set_up(self, library):
        return SpaceBase(SpaceBase.build_config(self.setup, library))

    def do(self, *commands):
        for command in commands:
            step = self.rules.apply(self.state, self.rules.commands.validate_json(command.model_dump_json()))
            self.state, self.notes = step.state, [str(note) for note in step.notes]
            self.history.append((command, self.state))
        return self

    def refuses(self, command, because):
        with pytest.raises(RefusalError, match=because):
            self.rules.apply(self.state, command)

    @property
    def game(self):
        return self.rules.context(self.state)

    @property
    def turn(self):
        return self.state.turn.number

    @property
    def active(self):
        return self.state.turn.active

    @property
    def status(self):
        return self.rules.status(self.state)

    def seat(self, seat=0):
        return self.state.seats[seat]

    def console(self, seat=0):
        return self.seat(seat).console

    def goods(self, seat=0):
        """Credits, income and VP."""
        return self.seat(seat).goods[:3]

    def view(self, seat=None):
        return self.rules.view(self.state, seat)

    def me(self, seat=0):
        return self.view(seat).me

    def set(self, seat=0, **counters):
        return self.do(*(c.Adjust(seat=seat, counter=name, to=value) for name, value in counters.items()))

    def give(self, card, seat=0, *, sector=None, deployed=False, cubes=0):
        sector = sector or self.game.in_play[card].sector or 13
        self.do(c.AdjustCard(seat=seat, card=card, sector=sector, deployed=deployed))
        return self.do(c.AdjustCubes(seat=seat, card=card, cubes=cubes)) if cubes else self

    def own(self, name, seat=0, *, count=1, on_console=0):
        return self.do(c.AdjustDice(seat=seat, die=die(name), owned=count, on_console=on_console))

    def forecast(self, *numbers, seat=0):
        return self.do(c.AdjustForecast(seat=seat, numbers=numbers))

    def request(self, kind):
        wanted = self.rules.dice_wanted(self.state)
        return next((request for request in wanted if any(need.kind == kind for need in request.needs)), None)

    def bonus_queue(self):
        wanted = self.rules.dice_wanted(self.state)
        return tuple(request.seat for request in wanted if request.needs[0].kind == "bonus")

    def blue(self, *faces, ship=False):
        request = self.request("blue" if faces else "patrol")
        dice = [Face(kind="blue", face=str(face)) for face in faces]
        if any(need.kind == "patrol" for need in request.needs):
            dice.append(Face(kind="patrol", face="ship" if ship else "blank"))
        return Roll(request=request.id, dice=dice)

    def roll(self, *faces, ship=False):
        return self.do(self.blue(*faces, ship=ship))

    def clear(self, *faces):
        dice = [Face(kind="bonus", face=str(face)) for face in faces]
        return self.do(Roll(request=self.request("bonus").id, dice=dice))

    def plutonium(self, *names, zone=None):
        dice = [Face(kind=die(name).kind, face=die(name).face, zone=zone) for name in names]
        return self.do(Roll(request=self.request("orange").id, dice=dice))

    def end(self):
        return self.do(c.EndTurn(seat=self.active, turn=self.turn))

    def skip(self, turns=1):
        """Play turns whose roll pays nobody a credit."""
        for _ in range(turns):
            before = [seat.goods for seat in self.state.seats]
            self.roll(1, 1)
            self.set(self.active, credits=before[self.active].credits).end()
        return self

    def purchase(self, card=None, *, seat=None, sector=None, pick=None, **options):
        seat = self.active if seat is None else seat
        return c.Buy(seat=seat, turn=self.turn, pick=pick or c.Pick(card=card, sector=sector), **options)

    def buy(self, card=None, **options):
        return self.do(self.purchase(card, **options))

    def using(self, card, seat=0, **options):
        return c.Use(seat=seat, turn=self.turn, card=card, **options)

    def use(self, card, seat=0, **options):
        return self.do(self.using(card, seat, **options))

    def task(self, seat=0):
        return self.seat(seat).tasks[0].id

    def answer(self, seat=0, **answer):
        return self.do(c.Answer(seat=seat, task=self.task(seat), **answer))

    def question(self, kind, seat=0):
        return next((question for question in self.me(seat).questions if question.kind == kind), None)

    def press(self, buttons, label):
        return self.do(next(button.command for button in buttons if str(button.label) == label))

    def latest_roll(self, seat=0):
        return [entry for entry in self.seat(seat).receipts if entry.kind == "roll"][-1]

    def ways(self, seat=0):
        return ways.ways(self.game, seat, self.latest_roll(seat).id).outcomes

    def payouts(self, seat=0):
        return {outcome.payout.goods[:3] for outcome in self.ways(seat)}

    def taking(self, *sectors, seat=0):
        """The command for the way that collects just these sectors."""
        return next(
            outcome.command
            for outcome in self.ways(seat)
            if sorted(outcome.payout.sectors) == sorted(sectors)
        )

    def take(self, *sectors, seat=0):
        return self.do(self.taking(*sectors, seat=seat))

    def prizes(self, seat=0):
        return [entry for entry in self.seat(seat).receipts if entry.kind == "prize"]


class AtTable(Play):
    """The same game through a table, which puts late answers in their place and replays corrections."""

    def __init__(self, table, *args, **options):
        self.table = table
        super().__init__(*args, **options)

    def set_up(self, library):
        self.table.documents.save(library_name(SpaceBase.id), library)
        return self.table.start(SpaceBase, self.setup, HOST).rules

    def do(self, *commands):
        for command in commands:
            self.table.submit(command.model_dump(mode="json"), HOST)
            self.refresh()
        return self

    def refresh(self):
        self.state, self.notes = self.now.state, [str(note) for note in self.now.recent[0].notes]
        return self

    def refuses(self, command, because):
        with pytest.raises(RefusalError, match=because):
            self.do(command)

    @property
    def now(self):
        return self.table.snapshot.game

    def correct(self, key, *faces):
        roll, _ = self.now.answered(key)
        others = roll.dice[len(faces) :]
        dice = [die.replace(face=str(face)) for die, face in zip(roll.dice, faces, strict=False)]
        return self.do(Replace(key=key, command=roll.replace(dice=(*dice, *others)).model_dump()))

    def retract(self, key):
        return self.do(Retract(key=key))

    def told(self, seat=0):
        """The seat's instructions."""
        told = self.now.instructions(seat)
        counters = [f"{piece.name} {before} to {after}" for piece, before, after in told.counters]
        return counters + [str(step) for step in told.steps]

    def caught_up(self):
        """Every board is as its phone says, and everything is dismissed."""
        for seat in range(len(self.state.seats)):
            self.do(Dismiss(seat=seat, entry=self.now.recent[0].id))
        return self
