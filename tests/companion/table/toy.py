"""A tiny game that uses the whole interface, so that the table is tested apart from any real rules.

Each turn two blue dice are thrown. Every seat may then pick either one's face as points, and the
roller may buy a prize for five points. Orange dice pay their zone's seat at any time.
"""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.games import library
from companion.games.commands import Address, Command, Face, Role, Roll
from companion.games.dice import D6, PIPS, DiceNeed, DiceRequest
from companion.games.messages import RefusalError, say
from companion.games.model import Versioned
from companion.games.pieces import Piece
from companion.games.rules import Rules, Status, Step

BLUE = (DiceNeed(kind="blue", faces=PIPS, count=2),)
PATROL = (DiceNeed(kind="patrol", faces=("blank", "ship"), count=1),)
ORANGE = (DiceNeed(kind="orange", faces=("blank", "hit"), count=None),)


class Setup(Versioned):
    names: tuple[str, ...] = ("Amber", "Teal")
    goal: int = 10**6


class Library(library.Library):
    prizes: tuple[str, ...] = ()


class State(Versioned):
    points: tuple[int, ...]
    turn: int = 1
    dice: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()
    prizes: tuple[str, ...] = ()
    owners: tuple[int, ...] = ()
    rerolling: bool = False


class Pick(Command):
    revisable = True

    type: Literal["pick"] = "pick"
    seat: int
    turn: int
    face: int

    @property
    def key(self):
        return f"pick:{self.turn}:{self.seat}"


class Buy(Command):
    role = Role.FACT

    type: Literal["buy"] = "buy"
    turn: int
    prize: str


class Reroll(Command):
    type: Literal["reroll"] = "reroll"


class Pass(Command):
    role = Role.FORMALITY

    type: Literal["pass"] = "pass"
    turn: int


def roll(turn, first, second, patrol="blank"):
    dice = [Face(kind="blue", face=str(face)) for face in (first, second)]
    return Roll(request=f"turn:{turn}", dice=(*dice, Face(kind="patrol", face=patrol)))


def _need(condition):
    if not condition:
        raise RefusalError(say("Not now."))


class Toy(Rules):
    id = "toy"
    dice = (D6,)
    setup_type = config_type = Setup
    library_type = Library
    state_type = State
    commands = TypeAdapter(Annotated[Roll | Pick | Buy | Reroll | Pass, Field(discriminator="type")])

    @classmethod
    def build_config(cls, setup, library):
        return setup

    @property
    def names(self):
        return self.config.names

    def start(self):
        return State(points=(0,) * len(self.names))

    def apply(self, state, command):
        _need(getattr(command, "turn", state.turn) == state.turn)
        after, notes = getattr(self, f"_{command.type}")(state, command), [say("%(what)s", what=command.type)]
        return self._step(state, after, notes)

    def _step(self, state, after, notes):
        return Step(after, notes, self.status(after).postings_since(self.status(state), notes[0], after.turn))

    def address(self, state, command):
        if isinstance(command, Roll):
            name, turn = command.request.split(":")
            return Address(int(turn), 1, latest=3 * (name == "orange"))
        step = {"pick": 2, "pass": 4}.get(command.type, 3)
        return Address(getattr(command, "turn", state.turn), step)

    def opens_turn(self, command):
        return isinstance(command, Roll) and command.request.startswith("turn")

    def shifted(self, state, command, turns):
        if isinstance(command, Roll):
            name, turn = command.request.split(":")
            return command.replace(request=f"{name}:{int(turn) + turns}")
        return command.replace(turn=command.turn + turns) if isinstance(command, Pick) else None

    def reapply(self, state, command):
        if isinstance(command, Buy) and command.turn == state.turn:
            return self._step(state, self._bought(state, command), [say("%(what)s", what=command.type)])
        return self.apply(state, command)

    def pieces(self, state, seat):
        owned = zip(state.prizes, state.owners, strict=True)
        return {Piece("prize", prize): 1 for prize, owner in owned if owner == seat}

    def instructions(self, state, changes):
        return [
            say("%(what)s", what=f"{'Take' if change.after else 'Return'} the {change.piece.name}")
            for change in changes
        ]

    def reported(self, command, change):
        return isinstance(command, Buy) and change.piece.name == command.prize

    def status(self, state):
        winners = tuple(seat for seat, points in enumerate(state.points) if points >= self.config.goal)
        return Status(
            turn=state.turn,
            active=self._active(state),
            over=bool(winners),
            winners=winners,
            tallies=tuple({"points": points} for points in state.points),
        )

    def view(self, state, seat):
        return state

    def dice_wanted(self, state):
        title, turn = say("Roll"), state.turn + bool(state.dice)
        return [
            DiceRequest(id=f"orange:{state.turn}", title=title, needs=ORANGE, awaited=False),
            *[DiceRequest(id=f"reroll:{state.turn}", title=title, needs=BLUE, rethrow=True)]
            * state.rerolling,
            DiceRequest(id=f"turn:{turn}", title=title, needs=BLUE + PATROL, awaited=not state.dice),
        ]

    def teaches(self, command, state):
        return isinstance(command, Buy)

    def remember(self, library, command, state):
        return Library(prizes=(*library.prizes, command.prize))

    def _active(self, state):
        return (state.turn - 1) % len(self.names)

    def _paid(self, state, seat, amount):
        return state.replace(
            points=tuple(held + amount * (each == seat) for each, held in enumerate(state.points))
        )

    def _roll(self, state, command):
        _need(command.request in [request.id for request in self.dice_wanted(state)])
        if command.request.startswith("orange"):
            for die in command.dice:
                state = self._paid(state, die.zone or 0, die.face == "hit")
            return state
        if state.dice and command.request.startswith("turn"):
            state = self._pass(state, command)
        return state.replace(dice=tuple(map(int, command.faces("blue"))), rerolling=False)

    def _pick(self, state, command):
        _need(command.face in state.dice and command.seat not in state.picked)
        return self._paid(state, command.seat, command.face).replace(picked=(*state.picked, command.seat))

    def _buy(self, state, command):
        _need(state.points[self._active(state)] >= 5)
        return self._bought(state, command)

    def _bought(self, state, command):
        buyer = self._active(state)
        paid = self._paid(state, buyer, -min(5, state.points[buyer]))
        return paid.replace(prizes=(*state.prizes, command.prize), owners=(*state.owners, buyer))

    def _reroll(self, state, command):
        return state.replace(rerolling=True)

    def _pass(self, state, command):
        _need(state.dice)
        return state.replace(turn=state.turn + 1, dice=(), picked=())
