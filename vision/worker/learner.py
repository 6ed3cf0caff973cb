"""Reads with what the table expects, and improves the profile from what becomes of each die."""

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from vision.calibration.profile import Profile, make_example
from vision.camera import Frame
from vision.classification.example import Example, Origin
from vision.dice import Die, Doubt, ExpectedKind, Reading, Throw
from vision.tracking import TrayLayout, pictures
from vision.worker.doubtful import DoubtfulThrows
from vision.worker.feedback import Basis, Expectation, Lesson
from vision.worker.profile_store import ProfileStore
from vision.worker.symbols import KnownSymbols
from vision.worker.zones import refitted

log = logging.getLogger(__name__)

_THROWS_REMEMBERED = 12
_BAD_EXAMPLE = {Doubt.COCKED, Doubt.HIDDEN, Doubt.GLARE, Doubt.DARK}


@dataclass
class _RecentThrow:
    throw: Throw
    photo: bytes
    answers: dict[str, tuple[str, str]] = field(default_factory=dict)
    displaced: dict[str, list[Example]] = field(default_factory=dict)
    """By die, the examples that made room for its own, and that return if it is taken back."""

    @cached_property
    def dice(self) -> dict[str, Die]:
        return {lying.id: lying.die for lying in self.throw.dice if lying.new}

    @property
    def doubtful(self) -> bool:
        return bool(self.throw.doubts) or not all(die.sure for die in self.dice.values())


class Learner:
    """The child's end of `CameraFeedback`. Each example is named after its die."""

    def __init__(self, store: ProfileStore) -> None:
        self._store = store
        self._expectation = Expectation()
        self._doubtful = DoubtfulThrows(store.path)
        self._recent: deque[_RecentThrow] = deque(maxlen=_THROWS_REMEMBERED)
        self._refreshed: set[tuple[str, str]] = set()

    @property
    def layout(self) -> TrayLayout:
        profile = self._store.profile
        return TrayLayout(profile.outline, refitted(profile.zones, profile.outline, self._expectation.seats))

    @property
    def kinds(self) -> tuple[ExpectedKind, ...]:
        kinds = {kind.name: kind for kind in self._expectation.kinds}
        if kinds and self._expectation.open_ended:
            for name, faces in self._store.profile.faces.items():
                kind = kinds.get(name, ExpectedKind(name, ()))
                kinds[name] = replace(kind, faces=tuple(dict.fromkeys((*kind.faces, *faces))))
        return tuple(kinds.values())

    def expect(self, expectation: Expectation) -> None:
        self._expectation = expectation

    def read(self, frame: Frame, *, empty: Frame | None = None, stills: Sequence[Frame] = ()) -> Reading:
        kinds = self.kinds
        reading = self._store.reader.read(frame, kinds, empty=empty, stills=stills)
        return KnownSymbols(self._store.profile).apply(reading, kinds)

    def remember(self, throw: Throw, frame: Frame) -> None:
        recent = _RecentThrow(throw, pictures.jpeg(frame, max(frame.shape), quality=95))
        self._recent.appendleft(recent)
        if recent.doubtful:
            self._keep_for_study(recent)

    def learn(self, lessons: Sequence[Lesson], withdrawn: Sequence[str] = ()) -> None:
        before = profile = self._store.profile
        for die_id in reversed([*withdrawn, *(lesson.die_id for lesson in lessons)]):
            profile = self._without(profile, die_id)
        for recent in reversed(self._recent):
            own = [lesson for lesson in lessons if lesson.die_id in recent.dice]
            profile = self._with(profile, recent, own)
            self._note_answers(recent, own, withdrawn)
        if changed := set(before.examples) ^ set(profile.examples):
            answered = any(example.origin is not Origin.PLAY for example in changed)
            self._store.keep(profile, urgent=answered or bool(withdrawn))

    def _without(self, profile: Profile, die_id: str) -> Profile:
        if all(example.id != die_id for example in profile.examples):
            return profile
        displaced = [example for recent in self._recent for example in recent.displaced.pop(die_id, ())]
        profile = profile.without([die_id])
        return replace(profile, examples=(*displaced, *profile.examples)).adding()

    def _with(self, profile: Profile, recent: _RecentThrow, lessons: Sequence[Lesson]) -> Profile:
        frame = None
        for lesson in lessons:
            die, face = recent.dice[lesson.die_id], (lesson.kind, lesson.face)
            origin = _origin(die, lesson)
            if origin is None or not _BAD_EXAMPLE.isdisjoint((*die.doubts, *recent.throw.doubts)):
                continue
            # A face with enough examples still takes one in each run, to keep up with the room's light.
            if origin is Origin.PLAY and face in self._refreshed and not profile.wants(*face):
                continue
            self._refreshed.add(face)
            if frame is None:
                frame = pictures.decoded(recent.photo)
            example = make_example(frame, die.box, *face, origin, recent.throw.id)
            grown = profile.adding(replace(example, id=lesson.die_id))
            recent.displaced[lesson.die_id] = [old for old in profile.examples if old not in grown.examples]
            profile = grown
        return profile

    def _note_answers(
        self, recent: _RecentThrow, lessons: Sequence[Lesson], withdrawn: Sequence[str]
    ) -> None:
        answers = {die: face for die, face in recent.answers.items() if die not in withdrawn}
        for lesson in lessons:
            answers.pop(lesson.die_id, None)
            if _origin(recent.dice[lesson.die_id], lesson) is Origin.CORRECTION:
                answers[lesson.die_id] = lesson.kind, lesson.face
        if answers != recent.answers:
            recent.answers = answers
            self._keep_for_study(recent)

    def _keep_for_study(self, recent: _RecentThrow) -> None:
        try:
            self._doubtful.keep(recent.throw, recent.photo, recent.answers)
        except OSError as error:
            log.warning("%s: a doubtful throw cannot be kept (%s).", self._doubtful.folder, error.strerror)


def _origin(read: Die, lesson: Lesson) -> Origin | None:
    """Whether a person named the die, the reader was sure of it, or neither."""
    agrees = (read.kind, read.face) == (lesson.kind, lesson.face)
    if not agrees or lesson.basis is Basis.CONFIRMED:
        return Origin.CORRECTION
    if read.sure:
        return Origin.PLAY
    return None if lesson.basis is Basis.WAIVED else Origin.CORRECTION
