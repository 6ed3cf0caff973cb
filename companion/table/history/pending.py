"""Dice that the camera saw and that have not yet become a roll."""

from collections import Counter

from companion.games.commands import Face, Roll
from companion.games.dice import BLANK, DiceNeed, DiceRequest
from companion.games.messages import Message
from companion.games.model import Model
from vision.dice import UNKNOWN_FACE, Doubt, Throw, TrayDie


class SeenDie(Model):
    id: str
    kind: str
    face: str
    zone: int | None = None
    new: bool = True
    doubts: tuple[Doubt, ...] = ()
    runners_up: tuple[Face, ...] = ()
    symbol: int | None = None
    """Shared by the dice of a throw that show the same new symbol."""

    @classmethod
    def of(cls, lying: TrayDie) -> "SeenDie":
        die = lying.die
        return cls(
            id=lying.id,
            kind=die.kind,
            face=die.face,
            zone=lying.zone,
            new=lying.new,
            doubts=die.doubts,
            runners_up=tuple(Face(kind=guess.kind, face=guess.face) for guess in die.runners_up),
            symbol=die.symbol,
        )

    @property
    def is_new_symbol(self) -> bool:
        return self.face == UNKNOWN_FACE

    @property
    def readings(self) -> list[Face]:
        """Likeliest first."""
        return [Face(kind=self.kind, face=self.face), *self.runners_up]


class SeenThrow(Model):
    """A throw, without its pictures."""

    dice: tuple[SeenDie, ...]
    knocked: bool = False
    doubts: tuple[Doubt, ...] = ()
    throw: str | None = None
    rolled: bool = False
    """Whether other dice of this throw have been taken for a counted roll."""
    held: Message | None = None
    """Why the players are being asked what it was, if they are."""

    @classmethod
    def of(cls, throw: Throw) -> "SeenThrow":
        return cls(
            dice=tuple(map(SeenDie.of, throw.dice)),
            knocked=bool(throw.removed) and not throw.lifted,
            doubts=throw.doubts,
            throw=throw.id,
        )

    @property
    def new(self) -> list[SeenDie]:
        return [die for die in self.dice if die.new]


class PendingRoll(Model):
    """The dice that would answer one request. It is put to the players unless it is `sure`."""

    id: str
    request: DiceRequest
    dice: tuple[SeenDie, ...]
    doubts: tuple[Doubt, ...] = ()
    knocked: bool = False
    throw: str | None = None
    """The camera's id of the throw, which its other rolls and queries share."""
    turn: int = 0
    """The turn in which it was thrown."""

    @property
    def surplus(self) -> list[tuple[DiceNeed, int]]:
        """Each counted need that is not met, with how many dice too many it has: negative for too few."""
        seen = Counter(die.kind for die in self.dice)
        return [
            (need, seen[need.kind] - need.count)
            for need in self.request.needs
            if need.count is not None and seen[need.kind] != need.count
        ]

    @property
    def sure(self) -> bool:
        return not (self.doubts or self.knocked or self.surplus or any(die.doubts for die in self.dice))

    @property
    def sparse(self) -> bool:
        """Half the dice or more are missing, so this may be a stray die and no roll at all."""
        return 2 * len(self.dice) <= self.request.counted

    @property
    def cocked(self) -> bool:
        return any(Doubt.COCKED in die.doubts for die in self.dice)

    @property
    def maybe_moved(self) -> list[SeenDie]:
        """The dice that may only have been moved, if nothing else is in doubt."""
        doubtful = [die for die in self.dice if die.doubts]
        plain = not self.surplus and all(die.doubts == (Doubt.MAYBE_NOT_THROWN,) for die in doubtful)
        return doubtful if plain else []

    @property
    def blocking(self) -> bool:
        """Whether later throws must wait, since their meaning depends on this one."""
        return self.request.counted > 0 and not (self.sparse and self.surplus)

    def choices(self, die: SeenDie) -> list[Face]:
        """What a doubtful die may show, likeliest first. Symbols that nobody owns are left out."""
        possible = expected_faces(self.request)
        others = [face for face in possible if face.kind == die.kind or Doubt.KIND in die.doubts]
        others.sort(key=lambda face: face.face == BLANK)
        own_kinds = faces_by_kind(self.request)
        possible += [
            face for face in die.runners_up if face.kind not in own_kinds and face.face != UNKNOWN_FACE
        ]
        return [face for face in dict.fromkeys([*die.readings, *others]) if face in possible]

    def showing_the_same(self, id_: str) -> list[str]:
        """The other dice that the reader takes for the same new symbol as this one."""
        symbols = {(die.kind, die.symbol) for die in self.dice if die.id == id_ and die.symbol is not None}
        return [die.id for die in self.dice if die.id != id_ and (die.kind, die.symbol) in symbols]

    @property
    def hits(self) -> list[Face]:
        """What a die that was missed could have shown, to pay somebody."""
        return possible_hits(self.request)

    def roll(self) -> Roll:
        faces = tuple(Face(kind=die.kind, face=die.face, zone=die.zone) for die in self.dice)
        return Roll(request=self.request.id, dice=faces)


class Guess(Model):
    """A throw that nobody announced, and that was paid as the next turn's."""

    throw: str
    title: Message
    roller: int
    """Whose turn it ended."""


class PendingThrows(Model):
    """What is still unsettled. It is stored with every entry, so it survives a restart."""

    queries: tuple[PendingRoll, ...] = ()
    waiting: tuple[SeenThrow, ...] = ()
    waived: tuple[str, ...] = ()
    """Of the latest throw, the doubtful dice that nobody was asked about, and so are no answers."""
    guess: Guess | None = None
    unused: Message | None = None
    """Why the latest throw did not count."""

    @property
    def held(self) -> SeenThrow | None:
        """The throw whose meaning is being asked. Later ones wait behind it."""
        return self.waiting[0] if self.waiting and self.waiting[0].held else None

    @property
    def blocked(self) -> bool:
        return self.held is not None or any(query.blocking for query in self.queries)

    @property
    def later_throws(self) -> int:
        """How many throws wait, not counting the rest of one that is being asked about."""
        asked = {query.throw for query in self.queries if query.throw}
        return sum(seen.throw not in asked and not seen.held for seen in self.waiting)

    def without(self, query: PendingRoll) -> "PendingThrows":
        return self.replace(queries=tuple(other for other in self.queries if other.id != query.id))

    def without_throw(self, throw: str | None) -> "PendingThrows":
        if throw is None:
            return self
        return self.replace(
            queries=tuple(query for query in self.queries if query.throw != throw),
            waiting=tuple(seen for seen in self.waiting if seen.throw != throw),
        )


def faces_by_kind(request: DiceRequest) -> dict[str, tuple[str, ...]]:
    return {need.kind: need.faces for need in request.needs}


def expected_faces(request: DiceRequest) -> list[Face]:
    return [
        Face(kind=need.kind, face=face)
        for need in request.needs
        for face in need.faces
        if need.owned is None or face in (BLANK, *need.owned)
    ]


def possible_hits(request: DiceRequest) -> list[Face]:
    """What an uncounted die could show that pays somebody."""
    return [] if request.counted else [face for face in expected_faces(request) if face.face != BLANK]
