"""Carries out the calibration pages' requests, in the child."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from vision.calibration.finder import FoundDie, find_dice, likely_dice, possible_dice
from vision.calibration.profile import make_example
from vision.calibration.review import review
from vision.camera import Frame, FrameSource
from vision.classification.example import Example
from vision.dice import Box, Die, tidy_name
from vision.tracking import boxes, pictures
from vision.worker import calibration as asks
from vision.worker.conditions import check_aim
from vision.worker.learner import Learner
from vision.worker.messages import Request
from vision.worker.profile_store import ProfileStore
from vision.worker.supervisor import WorkerError


class CalibrationHandler:
    def __init__(self, camera: FrameSource, store: ProfileStore, learner: Learner) -> None:
        self._camera = camera
        self._store = store
        self._learner = learner
        self._photo: tuple[str, Frame, list[Box]] | None = None

    def answer(self, request: Request[Any], frame: Frame) -> object:
        profile, save = self._store.profile, self._store.save
        match request:
            case asks.CheckAim():
                return check_aim(frame, find_dice(frame))
            case asks.LockCamera(wanted):
                self._lock(wanted)
            case asks.LayOut(outline, zones):
                save(replace(profile, outline=outline, zones=zones))
            case asks.LearnEmptyTray(despite_dice):
                return self._learn_empty_tray(frame, despite_dice)
            case asks.TakePhoto():
                return self._take_photo(frame, request)
            case asks.Teach():
                self._teach(request)
            case asks.ForgetExamples(example_ids):
                save(profile.without(example_ids))
            case asks.Summarise():
                examples = tuple(map(_taught, profile.examples))
                has_empty, locked = profile.empty is not None, bool(profile.camera_lock)
                return asks.ProfileSummary(examples, profile.outline, profile.zones, has_empty, locked)
            case asks.ReviewProfile():
                return tuple(
                    asks.Weakness(str(f.problem), f.kind, f.face, f.other_kind, f.other_face, f.example_id)
                    for f in review(profile)
                )
        return None

    def _lock(self, wanted: bool) -> None:
        if not wanted:
            self._camera.restore({})
        locked = self._camera.lock() if wanted else {}
        self._store.save(replace(self._store.profile, camera_lock=locked))

    def _learn_empty_tray(self, frame: Frame, despite_dice: bool) -> bool:
        if not despite_dice and self._dice_in(frame):
            return False
        self._store.save(replace(self._store.profile, empty=frame))
        return True

    def _dice_in(self, frame: Frame, empty: Frame | None = None) -> list[FoundDie]:
        """A spare die beside the tray is none of them."""
        layout = self._learner.layout
        return likely_dice([die for die in possible_dice(frame, empty) if layout.holds(die.box, frame)])

    def _take_photo(self, frame: Frame, request: asks.TakePhoto) -> asks.Photo:
        dice = self._dice_in(frame, self._store.profile.empty)
        found = [die.box for die in dice if die.whole]
        self._photo = (photo_id := uuid4().hex), frame, found
        # The kind is given, so its colour need not be recognised.
        kinds = [
            replace(kind, colour=None, count=None)
            for kind in self._learner.kinds
            if kind.name == request.kind
        ]
        known = [die for die in self._store.reader.read(frame, kinds).dice if die.kind == request.kind]
        return asks.Photo(
            photo_id, tuple(_photo_die(frame, box, known) for box in found), len(dice) - len(found)
        )

    def _teach(self, lesson: asks.Teach) -> None:
        if (
            self._photo is None
            or self._photo[0] != lesson.photo_id
            or len(self._photo[2]) != len(lesson.faces)
        ):
            raise WorkerError(asks.STALE_PHOTO)
        _, frame, found = self._photo
        examples = [
            make_example(frame, box, tidy_name(lesson.kind), tidy_name(face), source=lesson.photo_id)
            for box, face in zip(found, lesson.faces, strict=True)
            if face
        ]
        self._store.save(self._store.profile.adding(*examples))
        self._photo = None


def _photo_die(frame: Frame, box: Box, known: list[Die]) -> asks.PhotoDie:
    faces = (die.face for die in known if die.sure and boxes.widths_apart(die.box, box) < 0.3)
    return asks.PhotoDie(pictures.jpeg_of_die(frame, box), next(faces, None))


def _taught(example: Example) -> asks.Taught:
    x, y = example.corner
    left, top, right, bottom = example.box
    picture = pictures.jpeg_of_die(example.crop, (left - x, top - y, right - x, bottom - y))
    return asks.Taught(example.id, example.kind, example.face, str(example.origin), picture)
