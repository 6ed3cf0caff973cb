"""Which of the dice in a new reading were there before."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from uuid import uuid4

from vision.camera import Frame
from vision.dice import Box, Die, Doubt
from vision.tracking import boxes
from vision.tracking.background import BackgroundModel
from vision.tracking.empty_tray import EmptyTray
from vision.tracking.focus import FocusCheck
from vision.tracking.likeness import Likeness, same_tint
from vision.tracking.small_frame import SmallFrame

# Distances, in widths of a die.
_IN_PLACE = 0.3
_JOSTLED = 0.8
_NUDGED = 2.5
_KNOCKED_OVER = 2.0

_IDENTICAL = 0.1
_QUICKEST_THROW = 0.25
"""Seconds in which a die could be picked up and dropped again."""


@dataclass(frozen=True)
class LyingDie:
    die: Die
    likeness: Likeness
    id: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def found(cls, die: Die, frame: Frame) -> "LyingDie":
        return cls(die, Likeness(frame, die.box))


class TrayState:
    """The dice that lay in one settled frame, and what has been glimpsed of the tray since."""

    def __init__(self, settled: SmallFrame, dice: Sequence[LyingDie], empty_tray: EmptyTray) -> None:
        self.settled = settled
        self.dice = tuple(dice)
        self._empty_tray = empty_tray

    # Both are built when the tray next moves, so that they do not delay the throw's event.
    @cached_property
    def background(self) -> BackgroundModel:
        return BackgroundModel(self.settled, self._boxes, self._empty_tray.as_seen_in(self.settled))

    @cached_property
    def focus(self) -> FocusCheck:
        return FocusCheck(self.settled, self._boxes)

    def glimpse(self, frame: SmallFrame) -> None:
        self.background.glimpse(frame, blind=self.focus.is_blind(frame))

    @property
    def _boxes(self) -> list[Box]:
        return [lying.die.box for lying in self.dice]


class Comparison:
    """Sorts a reading into `kept` and `new` dice, and the tray's other dice into `missing`."""

    def __init__(
        self, tray: TrayState, now: SmallFrame, dice: Sequence[Die], *, patient: bool = True
    ) -> None:
        """Dice that seem to lie in a hand are not new, unless the caller has run out of patience."""
        self._tray = tray
        self._frame = now.frame
        self._change = now.since(tray.settled)
        self.forward, self.back = self._change.carry, self._change.carry_back
        self.kept: list[LyingDie] = []
        self.new = list(dice)
        self.missing = list(tray.dice)
        tray.glimpse(now)
        self.intruders = tray.background.intruders(now, [self.back(die.box) for die in dice])
        self._keep_untouched()
        self.carried = [die for die in self.new if self.intruders.carry(self.back(die.box))]
        self.new = [
            die
            for die in self.new
            if not (patient and die in self.carried) and not self.intruders.depict(self.back(die.box))
        ]
        self._unseen: dict[Die, LyingDie] = {}
        """Dice that lie much as they did, but were out of sight for long enough to have been thrown."""
        self._keep_slid(_JOSTLED)
        self._keep_overlooked()
        if self._only_slid() and not self._tumbled:
            self._keep_slid(_NUDGED)

    def thrown(self) -> list[Die]:
        """The new dice, with a doubt on those that may only have been moved."""
        doubtful = {*self.carried, *self._unseen, *self._flicked()}
        return [
            replace(die, doubts=(*die.doubts, Doubt.MAYBE_NOT_THROWN)) if die in doubtful else die
            for die in self.new
        ]

    def _flicked(self) -> list[Die]:
        """Where the dice that went are back on their old faces, or one die is, and nobody picked them up."""
        background, pairs = self._tray.background, dict[Die, LyingDie]()
        for lying in self.missing:
            alone = len(self.new) == len(self.missing) == 1 and not self.knocked_over(lying)
            alike = [
                die
                for die in self.new
                if die not in pairs and (_same_face(lying.die, die) or (alone and die.kind == lying.die.kind))
            ]
            if not alike or background.was_plainly_gone(lying.die.box):
                return []
            pairs[min(alike, key=partial(self._distance, lying))] = lying
        for die, lying in pairs.items():
            start, end = lying.die.box, self.back(die.box)
            left_its_path = background.was_bare(start, end) or self._tumbled
            put_down = background.was_put_down(start, end) and _same_face(lying.die, die)
            picked_up = background.was_covered(start) and not put_down
            if (left_its_path and len(pairs) > 1) or (
                picked_up and (left_its_path or not _same_face(lying.die, die))
            ):
                return []
        return list(pairs)

    def is_plain_throw(self, *, sure: bool) -> bool:
        """Whether there are new dice that cannot be the old ones, seen badly."""
        moved = all(self._distance(lying, die) > _JOSTLED for lying in self.missing for die in self.new)
        credible = [die.sure if sure else Doubt.MAYBE_NOT_A_DIE not in die.doubts for die in self.new]
        return moved and any(credible) and (all(credible) or not sure)

    def knocked_over(self, lying: LyingDie) -> bool:
        """Whether a missing die seems to have tipped onto another face without leaving the tray."""
        alike = (die for die in self.new if die.kind == lying.die.kind and not _same_face(lying.die, die))
        return any(self._stayed(lying, die, _KNOCKED_OVER) for die in alike) and not self._tumbled

    def _keep_untouched(self) -> None:
        """The picture outranks the reader here: a die that looks the same has not changed its face."""
        for lying in list(self.missing):
            place = self.forward(lying.die.box)
            if not lying.likeness.seen_at(self._frame, place):
                continue
            read = next((die for die in self.new if boxes.widths_apart(die.box, place) < _IN_PLACE), None)
            turned = read is not None and read.sure and not _same_face(lying.die, read)
            if turned and lying.likeness.difference(self._frame, place) > _IDENTICAL:
                continue
            if not self._tray.background.was_plainly_gone(lying.die.box):
                self._keep(lying, read)

    def _keep_slid(self, reach: float) -> None:
        pairs = [(lying, die) for lying in self.missing for die in self.new]
        for lying, die in sorted(pairs, key=lambda pair: self._distance(*pair)):
            paired = die in self._unseen or lying in self._unseen.values()
            if not paired and lying in self.missing and die in self.new and self._slid(lying, die, reach):
                if self._tray.background.time_hidden(lying.die.box) < _QUICKEST_THROW:
                    self._keep(lying, die)
                else:
                    self._unseen[die] = lying

    def _only_slid(self) -> bool:
        """Among dice that were thrown, one that lands near its old place on its old face was thrown too."""
        return not self.new or any(
            all(any(self._slid(lying, die, _NUDGED) for lying, die in row) for row in rows)
            for rows in (
                [[(lying, die) for die in self.new] for lying in self.missing],
                [[(lying, die) for lying in self.missing] for die in self.new],
            )
        )

    @cached_property
    def _tumbled(self) -> bool:
        """Whether the missing dice were seen rolling loose. A nudged die moves only under a finger."""
        if not self.new or len(self.new) > len(self.missing):
            return False
        background = self._tray.background
        starts = [lying.die.box for lying in self.missing]
        ends = [self.back(die.box) for die in (*self.new, *(lying.die for lying in self.kept))]
        paths = [(place, place) for place in (*starts, *ends)]
        if not any(map(background.was_covered, starts)):  # a jolt of the table may slide a die untouched
            paths += product(starts, ends[: len(self.new)])
        return any(background.was_seen_off(start, paths) for start in starts)

    def _keep_overlooked(self) -> None:
        """What was in the old picture already is not new, even if the reader notices it only now."""
        before = self._tray.settled.frame
        for die in list(self.new):
            place = self.back(die.box)
            known = any(boxes.widths_apart(lying.die.box, place) < _IN_PLACE for lying in self._tray.dice)
            if known or not same_tint(self._frame, die.box, before, place):
                continue
            found = LyingDie.found(die, self._frame)
            if self._change.share_of(die.box) < 0.02 or found.likeness.seen_at(before, place):
                self.new.remove(die)
                if Doubt.MAYBE_NOT_A_DIE not in die.doubts:
                    self.kept.append(found)

    def _slid(self, lying: LyingDie, die: Die, reach: float) -> bool:
        if Doubt.COCKED in lying.die.doubts and die.sure:
            return False
        if not _same_face(lying.die, die):
            if (die.sure and lying.die.sure) or {Doubt.COCKED, Doubt.MAYBE_NOT_A_DIE} & set(die.doubts):
                return False
            reach = _IN_PLACE  # it may be the same face in a worse light, but only if it has not moved
        return self._stayed(lying, die, reach)

    def _stayed(self, lying: LyingDie, die: Die, reach: float) -> bool:
        near = self._distance(lying, die) < reach
        return near and not self._tray.background.was_bare(lying.die.box, self.back(die.box))

    def _distance(self, lying: LyingDie, die: Die) -> float:
        return boxes.widths_apart(self.forward(lying.die.box), die.box)

    def _keep(self, lying: LyingDie, read: Die | None) -> None:
        self.missing.remove(lying)
        if read is None and Doubt.MAYBE_NOT_A_DIE in lying.die.doubts:
            return
        die = replace(lying.die, box=self.forward(lying.die.box))
        if read is not None:
            self.new.remove(read)
            die = read if read.sure and not die.sure else replace(die, box=read.box)
        self.kept.append(LyingDie(die, Likeness(self._frame, die.box), lying.id))


def _same_face(one: Die, other: Die) -> bool:
    return (one.kind, one.face) == (other.kind, other.face)
