"""An evening from no profile: a labelled set's photos go through the table, and its labels answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from math import dist
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from companion.bench.reader import labels_of
from companion.games.catalogue import GAMES
from companion.games.commands import Address, Face, Roll
from companion.games.dice import BLANK, D6, DiceNeed, DiceRequest, DieKind
from companion.games.library import Library
from companion.games.messages import say
from companion.games.model import Versioned
from companion.games.rules import AnyRules, Rules, Status, Step
from companion.table.commands import AcceptThrow, Actor, IdentifyDie, IgnoreThrow, TableCommand
from companion.table.dice.feedback import FeedbackRelay
from companion.table.history.pending import PendingRoll, faces_by_kind
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.table import Table
from vision.dice import Throw
from vision.images import load_photo
from vision.labelled import Label
from vision.tracking import ThrowTracker, boxes
from vision.worker.learner import Learner
from vision.worker.profile_store import ProfileStore

_PLAYER = Actor("Labels")


@dataclass(frozen=True)
class PlayedThrow:
    image: str
    asked: bool
    wrong: bool
    """Whether the game was left with other dice than the label's, blanks that pay nothing aside."""


@dataclass(frozen=True)
class LearningScore:
    throws: int
    asked: int
    asked_in_second_half: int
    wrong_unasked: int

    @classmethod
    def of(cls, outcomes: Sequence[PlayedThrow]) -> "LearningScore":
        asked = [outcome.asked for outcome in outcomes]
        wrong = sum(outcome.wrong for outcome in outcomes)
        return cls(len(asked), sum(asked), sum(asked[len(asked) // 2 :]), wrong)


def play_evening(folder: Path) -> Iterator[PlayedThrow]:
    """Cocked and illegible throws are played, but not scored. Raises `LabelError` or `PhotoError`."""
    labels = labels_of(folder)
    kinds = _kinds_for(labels)
    with _table_for(kinds) as (table, profile):
        learner = Learner(ProfileStore(profile))
        tracker, feedback = ThrowTracker(learner.read), FeedbackRelay(learner)
        feedback.follow(_game(table))
        for label in labels:
            photo, before, asked = load_photo(folder / label.image), len(_game(table).state.dice), False
            if throw := tracker.read_photo(photo):
                learner.remember(throw, photo)
                table.submit_throw(throw)
                while queries := _game(table).tray.queries:
                    asked = True
                    table.submit(_answer(queries[0], throw, label), _PLAYER)
                feedback.follow(_game(table))
            if not (label.cocked or label.illegible):
                rolled = _game(table).state.dice[before:]
                yield PlayedThrow(label.image, asked, _paying(rolled, kinds) != _paying(_truth(label), kinds))


def _truth(label: Label) -> list[Face]:
    if label.values is not None:
        return [Face(kind=D6.id, face=str(value)) for value in label.values]
    return [Face(kind=die.kind, face=die.face) for die in label.dice]


def _paying(dice: Sequence[Face], kinds: Sequence[DieKind]) -> Counter[Face]:
    uncounted = {kind.id for kind in kinds if kind.count is None}
    return Counter(die for die in dice if not (die.face == BLANK and die.kind in uncounted))


def _answer(query: PendingRoll, throw: Throw, label: Label) -> TableCommand:
    """The one tap that a player who sees the real dice would make next."""
    if label.cocked:
        return IgnoreThrow(query=query.id)
    real = Counter(_truth(label))
    sure = {die.id: die.readings[0] for die in query.dice if not die.doubts}
    unseen = list((real - Counter(sure.values())).elements())
    if doubted := next((die for die in query.dice if die.doubts), None):
        asked_for = [face for face in unseen if face.kind in faces_by_kind(query.request)]
        possible = _labelled_at(throw, doubted.id, label, [*doubted.readings, *asked_for])
        shows = next((face for face in possible if face in unseen), None)
        return IdentifyDie(query=query.id, die=doubted.id, shows=shows)
    if query.surplus and (extra := Counter(sure.values()) - real):
        return IdentifyDie(query=query.id, die=next(id_ for id_, face in sure.items() if face in extra))
    lacking = {need.kind for need, surplus in query.surplus if surplus < 0}
    for face in unseen:
        if face.kind in lacking or (query.doubts and face in query.hits):
            return IdentifyDie(query=query.id, die=f"by-hand:{len(query.dice)}", shows=face)
    return IgnoreThrow(query=query.id) if query.surplus else AcceptThrow(query=query.id)


def _labelled_at(throw: Throw, die: str, label: Label, likeliest: list[Face]) -> list[Face]:
    """What the label has in a die's place. One without boxes can only say which faces are left."""
    if label.values is not None or not all(each.box for each in label.dice):
        return likeliest
    box = next(lying.die.box for lying in throw.dice if lying.id == die)
    return [
        Face(kind=each.kind, face=each.face)
        for each in label.dice
        if each.box and dist(boxes.centre(each.box), boxes.centre(box)) < boxes.width(box) / 2
    ]


def _kinds_for(labels: Sequence[Label]) -> tuple[DieKind, ...]:
    """Those of the game whose dice the set shows, or else the set's own."""
    faces: dict[str, set[str]] = {}
    for die in (die for label in labels for die in _truth(label)):
        faces.setdefault(die.kind, set()).add(die.face)
    for rules in GAMES.values():
        declared = {kind.id: {*kind.faces, *kind.other_faces} for kind in rules.dice}
        if all(shown <= declared.get(kind, set()) for kind, shown in faces.items()):
            return tuple(kind for kind in rules.dice if not kind.extra or kind.id in faces)
    return tuple(DieKind(kind, kind, "symbol", tuple(sorted(shown))) for kind, shown in faces.items())


class _Nothing(Library):
    pass


class _Rolled(Versioned):
    dice: tuple[Face, ...] = ()


class _AnyRoll(Rules[_Nothing, _Rolled]):
    """A game in which every die is owned, any roll is welcome at any time, and every face matters."""

    id = "any-roll"
    setup_type = library_type = config_type = _Nothing
    state_type = _Rolled
    commands = TypeAdapter(Roll)

    @classmethod
    def build_config(cls, setup: Any, library: Any) -> _Nothing:
        return _Nothing()

    @property
    def names(self) -> Sequence[str]:
        return ("Labels",)

    def start(self) -> _Rolled:
        return _Rolled()

    def address(self, state: _Rolled, command: Roll) -> Address:
        return Address(turn=len(state.dice), step=0)

    def apply(self, state: _Rolled, command: Roll) -> Step[_Rolled]:
        return Step(_Rolled(dice=state.dice + command.dice), ())

    def status(self, state: _Rolled) -> Status:
        return Status(turn=len(state.dice))

    def view(self, state: _Rolled, seat: int | None) -> None:
        return None

    def dice_wanted(self, state: _Rolled) -> list[DiceRequest]:
        rolls: dict[str, list[DiceNeed]] = {}
        for kind in self.dice:
            roll = min((kind.id, *kind.thrown_with)) if kind.count else "uncounted"
            rolls.setdefault(roll, []).append(DiceNeed(kind=kind.id, faces=kind.faces, count=kind.count))
        return [
            DiceRequest(id=roll, title=say("Enter dice"), needs=tuple(needs), awaited=False)
            for roll, needs in rolls.items()
        ]


@contextmanager
def _table_for(kinds: tuple[DieKind, ...]) -> Iterator[tuple[Table, Path]]:
    """A table with that game on it, and the place for its profile."""
    rules: type[AnyRules] = type(_AnyRoll.__name__, (_AnyRoll,), {"dice": kinds})
    with (
        TemporaryDirectory() as path,
        closing(Database((folder := DataFolder(Path(path))).database)) as database,
    ):
        table = Table(database)
        table.start(rules, _Nothing(), _PLAYER)
        yield table, folder.profile


def _game(table: Table) -> GameSnapshot:
    assert table.snapshot.game
    return table.snapshot.game
