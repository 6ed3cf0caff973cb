"""Decides when to read the tray, and whether what lies there is a throw."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from uuid import uuid4

import numpy as np

from vision.camera import Frame, FrameSource
from vision.dice import Die, Doubt, Reading, Throw, TrayDie
from vision.tracking import boxes, pictures
from vision.tracking.layout import TrayLayout
from vision.tracking.likeness import Likeness
from vision.tracking.motion import MotionCheck
from vision.tracking.small_frame import Change, SmallFrame
from vision.tracking.tray import Comparison, LyingDie, TrayState

Read = Callable[[Frame], Reading]

# Seconds. Each is just under a whole number of frames at the usual rates.
_SETTLED = 0.195
_STEADY = 0.095
"""The time over which each new die is checked, at full size, for a spin too slight for the motion check."""
_GLIMPSE = 0.06
_FIRST_GLANCE = 0.26
_NEXT_GLANCE = 0.49
"""The time between readings while an arm keeps moving but nothing else does."""
_HAND_PATIENCE = 1.2
_SPIN_PATIENCE = 2.5
_FURNITURE = 6.0
"""What rests in the picture for this long is no hand."""

_LARGEST = 2.5


class ThrowTracker:
    """Give `see` every frame. The dice lying in the tray at the start are not a throw.

    A recording starts with its first frame, so it may begin in mid-throw. A live camera starts with its
    first settled picture, because its first frames may show nothing.
    """

    def __init__(self, read: Read, layout: TrayLayout | None = None, *, recorded: bool = False) -> None:
        self._read_frame = read
        self._layout = layout or TrayLayout()
        self._recorded = recorded
        self._motion: MotionCheck | None = None
        self._tray: TrayState | None = None
        self._recent: deque[SmallFrame] = deque()
        self._removed: list[Die] = []
        self._lifted = False
        self._glance: SmallFrame | None = None
        self._glances = 0
        self._held: tuple[Comparison, SmallFrame, Reading] | None = None
        """A throw that waits for a hand to leave."""
        self._widest = math.inf
        self._moving_since = self._glimpsed = self._next_look = 0.0
        self.moving = True
        """True from a movement until the tray has been read."""

    @property
    def settled(self) -> SmallFrame | None:
        """The tray as it was last seen at rest."""
        return self._tray.settled if self._tray else None

    def lay_out(self, layout: TrayLayout) -> None:
        if layout != self._layout:
            self._layout = layout
            self._motion = self._tray = None
            self._recent.clear()

    def see(self, frame: Frame, seconds: float) -> Throw | None:
        now = SmallFrame(frame, seconds)
        if self._motion is None or self._is_break(now):
            self._motion = self._start(now)
        self._remember(now)
        if self._motion.moved(now):
            self._note_movement(now)
        if not self.moving:
            return None
        quiet = seconds - self._motion.last_movement
        if quiet >= _SETTLED:
            return self._look(now, quiet) if seconds >= self._next_look else None
        return self._look_past_movement(now, self._motion.last_free_movement)

    def finish(self) -> Throw | None:
        """Report a throw that came to rest too near the end of a recording to have been read."""
        if not (self.moving and self._motion and self._recent[-1].seconds > self._motion.last_movement):
            return None
        return self._look(self._recent[-1], _SPIN_PATIENCE)

    def read_again(self) -> Throw | None:
        """Report the tray as it lies, with every die new."""
        if not self._recent:
            return None
        now = self._recent[-1]
        reading = self._read(now)
        self._removed += [lying.die for lying in self._tray.dice] if self._tray else []
        self._lifted = True
        return self._report(now, [], reading.dice, reading.doubts)

    def correct(self, die_id: str, kind: str, face: str) -> None:
        """Report a die as a player says it lies, for as long as it stays there."""
        if self._tray:
            self._tray.dice = tuple(
                replace(lying, die=Die(kind, face, lying.die.box, 1.0)) if lying.id == die_id else lying
                for lying in self._tray.dice
            )

    def _is_break(self, now: SmallFrame) -> bool:
        last = self._recent[-1]
        return now.frame.shape != last.frame.shape or now.seconds < last.seconds

    def _start(self, first: SmallFrame) -> MotionCheck:
        if not self._recorded:
            self._tray = None
        elif self._recent:
            self._tray = TrayState(SmallFrame(np.zeros_like(first.frame), first.seconds), [])
        else:
            self._accept_as_lying(first)
        self._recent.clear()
        self._glance = self._held = None
        self._moving_since = self._glimpsed = self._next_look = first.seconds
        self.moving = True
        return MotionCheck(first, self._layout)

    def _remember(self, now: SmallFrame) -> None:
        self._recent.append(now)
        while len(self._recent) > 16 or (
            len(self._recent) > 2 and now.seconds - self._recent[1].seconds >= _STEADY
        ):
            self._recent.popleft()

    def _note_movement(self, now: SmallFrame) -> None:
        if not self.moving:
            self.moving, self._moving_since = True, now.seconds
        self._next_look = now.seconds
        if self._tray and self._tray.dice and now.seconds - self._glimpsed >= _GLIMPSE:
            self._glimpsed = now.seconds
            self._tray.floor.glimpse(now)

    def _look(self, now: SmallFrame, quiet: float) -> Throw | None:
        """Read a tray in which nothing has moved for `quiet` seconds."""
        self.moving, self._glance = False, None
        if now.dark:
            return None
        if self._tray is None or (self._recorded and now.plain):  # a blank parts the photos of a slide show
            self._accept_as_lying(now)
            return None
        if throw := self._release_held(now):
            return throw
        reading = self._read(now)
        found = Comparison(self._tray, now, reading.dice)
        if not _any_die(found.new):
            self._follow(self._tray, found, now, quiet)
        elif quiet < _SPIN_PATIENCE and not _steady(found.new, self._recent[0], now):
            self._look_again(now, _STEADY)
        elif quiet < _HAND_PATIENCE and self._obstructed(found, now):
            self._held = found, now, reading
            self._look_again(now, _HAND_PATIENCE - quiet)
        else:
            return self._conclude(found, now, reading)
        return None

    def _release_held(self, now: SmallFrame) -> Throw | None:
        """Report a throw that was picked up before the hand left, rather than lose it."""
        held, self._held = self._held, None
        if held is None or any(_steady([die], now, held[1]) for die in held[0].new):
            return None
        if throw := self._conclude(*held):
            self._look_again(now, 0)
        return throw

    def _look_again(self, now: SmallFrame, wait: float) -> None:
        self.moving, self._next_look = True, now.seconds + wait

    def _look_past_movement(self, now: SmallFrame, last_free: SmallFrame) -> Throw | None:
        """Find a throw that lies well clear of an arm that will not keep still."""
        if self._glance is None or self._glance.seconds < last_free.seconds:
            self._glance, self._glances = (last_free if last_free.seconds >= self._moving_since else now), 0
        earlier = self._glance
        if now.seconds - earlier.seconds < (_NEXT_GLANCE if self._glances else _FIRST_GLANCE):
            return None
        self._glance, self._glances = now, self._glances + 1
        if now.dark:
            return None
        if self._tray is None:
            self._accept_as_lying(now)
            return None
        reading = self._read(now)
        found = Comparison(self._tray, now, reading.dice)
        # One comparison is not enough: a spinning die looks as it did after each quarter turn.
        steady = all(_steady(found.new, before, now) for before in (earlier, self._recent[0]))
        if not (_any_die(found.new) and steady and _clear(found.new, earlier, now)):
            return None
        if self._obstructed(found, now) and (self._glances - 1) * _NEXT_GLANCE < _HAND_PATIENCE:
            return None
        return self._release_held(now) or self._conclude(found, now, reading)

    def _obstructed(self, found: Comparison, now: SmallFrame) -> bool:
        places = [found.back(die.box) for die in found.new] + [lying.die.box for lying in found.missing]
        return bool(found.hands) and (
            any(map(found.hands.touch, places)) or found.hands.could_hide_a_die(self._layout.mask(now.small))
        )

    def _follow(self, tray: TrayState, found: Comparison, now: SmallFrame, quiet: float) -> None:
        """Take in nudges and removals, unless the dice that are missing may only be out of sight."""
        if any(tray.floor.may_be_covered(lying.die.box) for lying in found.missing):
            return
        if found.hands and quiet < _FURNITURE:
            self._look_again(now, _FURNITURE - quiet)
            return
        self._removed += [lying.die for lying in found.missing]
        self._lifted |= bool(found.missing)
        self._tray = TrayState(now, found.kept)

    def _conclude(self, found: Comparison, now: SmallFrame, reading: Reading) -> Throw | None:
        held = [die for die in found.new if found.hands.touch(found.back(die.box))]
        if len(held) == len(found.new) and not any(die.sure for die in held):
            return None  # knuckles and nails
        kept = list(found.kept)
        for lying in found.missing:
            if found.hands.touch(lying.die.box):
                kept.append(replace(lying, die=replace(lying.die, box=found.forward(lying.die.box))))
            else:
                self._removed.append(lying.die)
                self._lifted |= not found.knocked_over(lying)
        hidden = (Doubt.HIDDEN,) if self._obstructed(found, now) else ()
        return self._report(now, kept, found.new, tuple(dict.fromkeys(reading.doubts + hidden)))

    def _report(
        self, now: SmallFrame, kept: Sequence[LyingDie], new: Sequence[Die], doubts: tuple[Doubt, ...]
    ) -> Throw | None:
        dice = [*kept, *(LyingDie.found(die, now.frame) for die in new)]
        self._tray, self._held = TrayState(now, dice), None
        if not new:
            return None
        throw = Throw(
            id=uuid4().hex,
            dice=tuple(self._describe(lying, now.frame, lying not in kept) for lying in dice),
            removed=tuple(self._removed),
            lifted=self._lifted or not self._removed,
            doubts=doubts,
            picture=pictures.jpeg(now.frame),
        )
        self._removed, self._lifted = [], False
        return throw

    def _describe(self, lying: LyingDie, frame: Frame, new: bool) -> TrayDie:
        box = lying.die.box
        return TrayDie(
            lying.id, lying.die, new, self._layout.zone_of(box, frame), pictures.jpeg_of_die(frame, box)
        )

    def _accept_as_lying(self, now: SmallFrame) -> None:
        dice = [die for die in self._read(now).dice if Doubt.MAYBE_NOT_A_DIE not in die.doubts]
        self._tray = TrayState(now, [LyingDie.found(die, now.frame) for die in dice])

    def _read(self, now: SmallFrame) -> Reading:
        reading = self._read_frame(now.frame)
        inside = [die for die in reading.dice if self._layout.holds(die.box, now.frame)]
        self._widest = max((boxes.width(die.box) for die in inside if die.sure), default=self._widest)
        # Something doubtful that dwarfs the last real dice is a hand or a cup.
        dice = tuple(die for die in inside if boxes.width(die.box) <= _LARGEST * self._widest)
        return replace(reading, dice=dice)


def _any_die(dice: Sequence[Die]) -> bool:
    """One thing that may not be a die is more likely a stray cube or a fingertip than a throw."""
    return len(dice) > 1 or any(Doubt.MAYBE_NOT_A_DIE not in die.doubts for die in dice)


def _steady(dice: Sequence[Die], earlier: SmallFrame, now: SmallFrame) -> bool:
    back = Change(now, earlier).carry
    return all(Likeness(now.frame, die.box).seen_at(earlier.frame, back(die.box)) for die in dice)


def _clear(dice: Sequence[Die], earlier: SmallFrame, now: SmallFrame) -> bool:
    """Whether nothing moved close to the dice."""
    change = Change(earlier, now)
    return all(change.share_of(boxes.grown(die.box, 1)) < 0.015 for die in dice)


def frames_of(camera: FrameSource) -> Iterator[tuple[Frame, float]]:
    try:
        while True:
            yield camera.read()
    except EOFError:
        return


def throws_in(
    frames: Iterable[tuple[Frame, float]], read: Read, layout: TrayLayout | None = None
) -> Iterator[tuple[Throw, Frame, float]]:
    """Each throw of a recording, with the frame that it was read from and that frame's time."""
    tracker = ThrowTracker(read, layout, recorded=True)
    last = None
    for last in frames:
        if throw := tracker.see(*last):
            yield throw, *last
    if last and (throw := tracker.finish()):
        yield throw, *last
