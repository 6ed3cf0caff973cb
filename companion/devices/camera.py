"""The camera that the settings or the command line name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import RLock

from companion.devices.findings import Finding, Topic, message_of
from companion.devices.phone import PhoneReceiver
from companion.devices.settings import CAMERA, CameraSettings
from companion.games.messages import Message, say
from companion.games.validation import InputError
from companion.table.errors import DataError
from companion.table.storage.documents import Documents
from hardware.cameras import CameraSource, Webcam, find_webcams
from hardware.cameras.relay import PhoneOpener
from hardware.errors import DeviceError
from vision.worker import CameraState, CameraWarning, CameraWorker

UseCamera = Callable[[CameraSource | PhoneOpener | None], None]

_TOPIC = Topic(say("Camera"))
_REMEDY_OF = {
    CameraWarning.CAMERA_MOVED: say("It has moved since calibration. Put it back, or calibrate again."),
    CameraWarning.LAMP_CHANGED: say(
        "The light has changed since calibration. Put it back, or calibrate again."
    ),
}


class CameraController:
    def __init__(
        self,
        documents: Documents,
        worker: CameraWorker,
        use: UseCamera,
        override: CameraSource | None,
        simulated: Callable[[], bool] = bool,
    ) -> None:
        self.override = override
        self.source = CameraSource("none")
        # The reader starts afresh whenever a phone connects, without waiting for its next retry.
        self.phone = PhoneReceiver(on_connect=self.follow_settings)
        self._documents = documents
        self._worker = worker
        self._use = use
        self._simulated = simulated
        self._lock = RLock()

    def follow_settings(self) -> None:
        with self._lock:
            settings = self._with_webcam_id(CAMERA.load(self._documents))
            self.source = replace(self.override or CameraSource(settings.source), mains_hz=settings.mains_hz)
            if self.source.is_phone:
                self._use(self.phone.relay.opener())
            else:
                self._use(None if self.source.is_none else self.source)

    def close(self) -> None:
        self.phone.relay.close()

    def choose(self, settings: CameraSettings) -> None:
        """Save the host's choice, unless it can never be a camera."""
        try:
            CameraSource.parse(settings.source)
        except DeviceError as error:
            raise InputError(message_of(error), field="address") from error
        CAMERA.save(self._documents, settings)

    def webcams(self) -> list[Webcam]:
        return find_webcams()

    def timings(self) -> dict[str, list[float]]:
        return self._worker.timings()

    def finding(self) -> Finding:
        status = self._worker.status
        if self._simulated():
            return _TOPIC.note(say("The demo's simulated camera is in use until a real game starts."))
        match status.state:
            case CameraState.FAULT:
                return _TOPIC.fault(Message(text=status.problem_template, values=status.problem_values))
            case CameraState.NONE if status.problem:
                return _TOPIC.note(Message(text=status.problem_template, values=status.problem_values))
            case CameraState.NONE:
                return _TOPIC.note(say("The camera is switched off. Dice are entered by hand."))
            case CameraState.STARTING:
                return _TOPIC.note(say("The camera is starting."))
            case CameraState.ENDED:
                return _TOPIC.note(say("The recording has ended."))
        remedy = next((_REMEDY_OF[warning] for warning in status.warnings if warning in _REMEDY_OF), None)
        return _TOPIC.fault(remedy) if remedy else _TOPIC.good(say("Watching the tray."))

    def _with_webcam_id(self, settings: CameraSettings) -> CameraSettings:
        """A stored index becomes its webcam's id. Only this machine can say which, so it is no migration."""
        if not settings.source.isdecimal():
            return settings
        webcams = find_webcams()
        meant = [webcam for webcam in webcams if webcam.number == int(settings.source)] or webcams
        if len(meant) == 1:  # or the only one, whose index has moved already
            settings = settings.replace(source=meant[0].id)
            with suppress(DataError):
                CAMERA.save(self._documents, settings)
        return settings
