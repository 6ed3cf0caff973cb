"""Decides when to read the tray, and whether what lies there is a throw."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from uuid import uuid4

from vision.camera import Frame
from vision.dice import Die, Doubt, Reading, Throw, TrayDie
from vision.tracking import boxes, pictures
from vision.tracking.layout import TrayLayout
from vision.tracking.motion import MotionCheck
from vision.tracking.readings import Read, Readings, are_steady
from vision.tracking.small_frame import SmallFrame
from vision.tracking.tray import Comparison, LyingDie, TrayState

# Seconds. Each is just under a whole number of frames at the usual rates.
_SETTLING = 0.06
"""The reader starts after this long without movement, so that the rest of the wait hides its work."""
_SETTLED = 0.12
"""A throw is reported after this long without movement, which leaves time for the work within 0.2 s."""
_STEADY = 0.095
"""The time over which each new die is checked, at full size, for a spin too slight for the motion check."""
_TEETERING = 0.32
"""How long a die that looks cocked or smeared has to fall flat, or a video that froze to go on."""
_GLIMPSE = 0.06
_FIRST_GLANCE = 0.26
_NEXT_GLANCE = 0.49
"""The time between readings while an arm keeps moving but nothing else does."""
_HAND_TIMEOUT = 1.2
_SPIN_TIMEOUT = 2.5
_FOCUS_TIMEOUT = 2.5
_PALM_TIMEOUT = 3.0
"""What holds dice as still as this may be a sharp shadow or a new mat, so they are reported with a doubt."""
_FURNITURE = 6.0
"""What rests in the picture for this long is no hand."""

_IN_FLIGHT = {Doubt.COCKED, Doubt.MAYBE_NOT_A_DIE}


class ThrowTracker:
    """Give `see` every frame. The dice lying in the tray at the start are not a throw.

    A recording starts with its first frame, so it may begin in mid-throw. A live camera starts with its
    first settled picture, because its first frames may show nothing.
    """

    def __init__(self, read: Read, layout: TrayLayout | None = None, *, recorded: bool = False) -> None:
        self._readings = Readings(read, layout or TrayLayout())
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
        self._moving_since = self._glimpsed = self._next_check = 0.0
        self.moving = True
        """True from a movement until the tray has been read."""

    @property
    def layout(self) -> TrayLayout:
        return self._readings.layout

    @property
    def settled(self) -> SmallFrame | None:
        """The tray as it was last seen at rest."""
        return self._tray.settled if self._tray else None

    def lay_out(self, layout: TrayLayout) -> None:
        if layout.outline != self.layout.outline:
            self._motion = self._tray = None
        self._readings.layout = layout

    def see(self, frame: Frame, seconds: float) -> Throw | None:
        now = SmallFrame(frame, seconds)
        if self._motion is None or self._is_break(now):
            self._motion = self._start(now)
        self._remember(now)
        if self._motion.moved(now):
            self._note_movement(now)
        if not self.moving or seconds < self._next_check:
            return None
        quiet = seconds - self._motion.last_movement
        if quiet >= _SETTLED:
            throw = self._check(now, quiet)
            if not self.moving:
                self._motion.rest(now)
                self._readings.forget()
            return throw
        if quiet >= _SETTLING and not self._readings.has_one and not now.dark:
            self._readings.afresh(now)
        return self._check_past_movement(now, self._motion.last_free_movement)

    def finish(self) -> Throw | None:
        """Report a throw that came to rest too near the end of a recording to have been read."""
        if not (self.moving and self._motion and self._recent[-1].seconds > self._motion.last_movement):
            return None
        now = self._recent[-1]
        return None if self._tray and self._tray.focus.is_blind(now) else self._check(now, _SPIN_TIMEOUT)

    def read_again(self) -> Throw | None:
        """Report the tray as it lies, with every die new."""
        self._readings.empty_tray.forget()  # it may hold the very die that was passed over
        return self._report_all(self._recent[-1]) if self._recent else None

    def read_photo(self, photo: Frame) -> Throw | None:
        """Report a photo as a throw of its own. This takes the place of `see`."""
        return self._report_all(SmallFrame(photo, 0))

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
        self._readings.forget()
        self._recent.clear()
        self._tray = self._glance = self._held = None
        if self._recorded and not first.dark:
            self._accept_as_lying(first)
        self._moving_since = self._glimpsed = self._next_check = first.seconds
        self.moving = True
        return MotionCheck(first, self.layout)

    def _remember(self, now: SmallFrame) -> None:
        while not self.moving and len(self._recent) > 1:
            self._recent.popleft()
        self._recent.append(now)
        while len(self._recent) > 16 or (
            len(self._recent) > 2 and now.seconds - self._recent[1].seconds >= _STEADY
        ):
            self._recent.popleft()

    def _note_movement(self, now: SmallFrame) -> None:
        if not self.moving:
            self.moving, self._moving_since = True, now.seconds
        self._next_check = now.seconds
        self._readings.forget()
        if self._tray and self._tray.dice and now.seconds - self._glimpsed >= _GLIMPSE:
            self._glimpsed = now.seconds
            self._tray.glimpse(now)

    def _check(self, now: SmallFrame, quiet: float) -> Throw | None:
        """Read a tray in which nothing has moved for `quiet` seconds."""
        self.moving, self._glance = False, None
        if now.dark:
            return None
        if self._tray is None:
            self._readings.empty_tray.learn(now, self._accept_as_lying(now), thrown=False)
            return None
        blind = self._tray.focus.is_blind(now)
        if not blind and (throw := self._release_held(now)):
            return throw
        reading, compare = self._readings.of(now), partial(Comparison, patient=quiet < _PALM_TIMEOUT)
        found = compare(self._tray, now, reading.dice)
        if blind and not found.is_plain_throw(sure=quiet < _FOCUS_TIMEOUT):
            if quiet < _FOCUS_TIMEOUT:
                self._check_again(now, _FOCUS_TIMEOUT - quiet)
        elif not _any_die(found.new):
            self._follow(self._tray, found, now, quiet)
        elif quiet < _SPIN_TIMEOUT and not are_steady(found.new, self._recent[0], now):
            self._check_again(now, _SETTLING)
        elif quiet < _TEETERING and any(_IN_FLIGHT.intersection(die.doubts) for die in found.new):
            self._check_again(now, _TEETERING - quiet)
        elif quiet < _HAND_TIMEOUT and self._obstructed(found, now):
            self._held = found, now, reading
            self._check_again(now, _HAND_TIMEOUT - quiet)
        else:
            stills = [each for each in self._recent if each.seconds > now.seconds - quiet]
            if better := self._readings.second_opinion(now, stills, reading, found.new):
                reading, found = better, compare(self._tray, now, better.dice)
            return self._conclude(found, now, reading)
        return None

    def _release_held(self, now: SmallFrame) -> Throw | None:
        """Report a throw that was picked up before the hand left, rather than lose it."""
        held, self._held = self._held, None
        if held is None or any(are_steady([die], now, held[1]) for die in held[0].new):
            return None
        if throw := self._conclude(*held):
            self._check_again(now, 0)
        return throw

    def _check_again(self, now: SmallFrame, wait: float) -> None:
        self.moving, self._next_check = True, now.seconds + wait

    def _check_past_movement(self, now: SmallFrame, last_free: SmallFrame) -> Throw | None:
        """Find a throw that lies well clear of an arm that will not keep still."""
        if self._glance is None or self._glance.seconds < last_free.seconds:
            self._glance, self._glances = (last_free if last_free.seconds >= self._moving_since else now), 0
        earlier = self._glance
        if now.seconds - earlier.seconds < (_NEXT_GLANCE if self._glances else _FIRST_GLANCE):
            return None
        self._glance, self._glances = now, self._glances + 1
        if now.dark or (self._tray and self._tray.focus.is_blind(now)):
            return None
        if self._tray is None:
            self._accept_as_lying(now)
            return None
        reading = self._readings.of(now)
        found = Comparison(self._tray, now, reading.dice)
        # One comparison is not enough: a spinning die looks as it did after each quarter turn.
        steady = all(are_steady(found.new, before, now) for before in (earlier, self._recent[0]))
        if not (_any_die(found.new) and steady and _clear(found.new, earlier, now)):
            return None
        if self._obstructed(found, now) and (self._glances - 1) * _NEXT_GLANCE < _HAND_TIMEOUT:
            return None
        return self._release_held(now) or self._conclude(found, now, reading)

    def _obstructed(self, found: Comparison, now: SmallFrame) -> bool:
        places = [found.back(die.box) for die in found.new] + [lying.die.box for lying in found.missing]
        return found.intruders.has_hands and (
            any(map(found.intruders.touch, places))
            or found.intruders.could_hide_a_die(self.layout.mask(now.small))
        )

    def _follow(self, tray: TrayState, found: Comparison, now: SmallFrame, quiet: float) -> None:
        """Take in nudges and removals, unless the dice that are missing may only be out of sight."""
        if any(tray.background.may_be_covered(lying.die.box) for lying in found.missing):
            return
        patience = _PALM_TIMEOUT if found.carried else _FURNITURE
        if found.intruders.has_hands and quiet < patience:
            self._check_again(now, patience - quiet)
            return
        self._removed += [lying.die for lying in found.missing]
        self._lifted |= bool(found.missing)
        self._settle(now, found.kept)
        empty_tray = self._readings.empty_tray
        if found.intruders.has_cards:
            empty_tray.forget()  # or its earlier views would outvote the card
        if found.missing or not found.kept or not empty_tray.is_known:  # or there is nothing new to see
            empty_tray.learn(now, [lying.die for lying in found.kept], thrown=False)

    def _conclude(self, found: Comparison, now: SmallFrame, reading: Reading) -> Throw | None:
        held = [die for die in found.new if found.intruders.touch(found.back(die.box))]
        if len(held) == len(found.new) and not any(die.sure for die in held):
            return None  # knuckles and nails
        kept = list(found.kept)
        for lying in found.missing:
            if found.intruders.touch(lying.die.box):
                kept.append(replace(lying, die=replace(lying.die, box=found.forward(lying.die.box))))
            else:
                self._removed.append(lying.die)
                self._lifted |= not found.knocked_over(lying)
        hidden = (Doubt.HIDDEN,) if self._obstructed(found, now) else ()
        return self._report(now, kept, found.thrown(), tuple(dict.fromkeys(reading.doubts + hidden)))

    def _report_all(self, now: SmallFrame) -> Throw | None:
        reading = self._readings.afresh(now)
        self._removed += [lying.die for lying in self._tray.dice] if self._tray else []
        self._lifted = True
        return self._report(now, [], reading.dice, reading.doubts)

    def _report(
        self, now: SmallFrame, kept: Sequence[LyingDie], new: Sequence[Die], doubts: tuple[Doubt, ...]
    ) -> Throw | None:
        dice = [*kept, *(LyingDie.found(die, now.frame) for die in new)]
        self._held = None
        self._settle(now, dice)
        if Doubt.HIDDEN not in doubts:
            self._readings.empty_tray.learn(now, [lying.die for lying in dice], thrown=True)
        if not new:
            return None
        throw = Throw(
            id=uuid4().hex,
            dice=tuple(self._describe(lying, now.frame, lying not in kept) for lying in dice),
            removed=tuple(self._removed),
            lifted=self._lifted or not self._removed,
            doubts=doubts,
            picture=pictures.jpeg(now.frame),
            frame_size=(now.frame.shape[1], now.frame.shape[0]),
        )
        self._removed, self._lifted = [], False
        return throw

    def _describe(self, lying: LyingDie, frame: Frame, new: bool) -> TrayDie:
        box = lying.die.box
        return TrayDie(
            lying.id, lying.die, new, self.layout.zone_of(box, frame), pictures.jpeg_of_die(frame, box)
        )

    def _accept_as_lying(self, now: SmallFrame) -> Sequence[Die]:
        dice = [die for die in self._readings.of(now).dice if Doubt.MAYBE_NOT_A_DIE not in die.doubts]
        self._settle(now, [LyingDie.found(die, now.frame) for die in dice])
        return dice

    def _settle(self, now: SmallFrame, dice: Sequence[LyingDie]) -> None:
        self._tray = TrayState(now, dice, self._readings.empty_tray)


def _any_die(dice: Sequence[Die]) -> bool:
    """One thing that may not be a die is more likely a stray cube or a fingertip than a throw."""
    return len(dice) > 1 or any(Doubt.MAYBE_NOT_A_DIE not in die.doubts for die in dice)


def _clear(dice: Sequence[Die], earlier: SmallFrame, now: SmallFrame) -> bool:
    """Whether nothing moved close to the dice."""
    change = now.since(earlier)
    return all(change.share_of(boxes.grown(die.box, 1)) < 0.015 for die in dice)
