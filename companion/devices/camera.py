"""The camera that the settings or the command line name."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Lock, RLock

from companion.devices.findings import Finding, Topic, message_of
from companion.devices.phone import PhoneReceiver
from companion.devices.settings import CAMERA, CameraSettings
from companion.games.messages import Message, say
from companion.games.validation import InputError
from companion.table.errors import DataError
from companion.table.recovery.passwords import LEFT_OUT
from companion.table.storage.documents import Documents
from companion.table.storage.losses import Loss, Lost
from hardware.cameras import CameraSource, Webcam, find_webcams
from hardware.errors import DeviceError
from vision.worker import CameraState, CameraWarning, CameraWorker

UseCamera = Callable[[CameraSource | None], None]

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
        self.phone = PhoneReceiver(on_connect=self._phone_connected)
        self._documents = documents
        self._worker = worker
        self._use = use
        self._simulated = simulated
        self._lock = RLock()
        self._previewing = Lock()

    def follow_settings(self) -> None:
        with self._lock:
            settings = self._with_webcam_id(CAMERA.load(self._documents))
            # Every player sees the camera's picture, so no webcam opens unless the host has named it.
            chosen = self.override or CameraSource(settings.source, any_webcam=False)
            relay = self.phone.relay.address() if chosen.is_phone else None
            if relay and settings.phone_paired:
                self.phone.relay.expect_phone()
            self.source = replace(chosen, mains_hz=settings.mains_hz, relay=relay)
            self._use(self.source if self.source.can_open and not self._lacks_password else None)

    def close(self) -> None:
        self.phone.relay.close()

    @property
    def awaits_choice(self) -> bool:
        """Nobody has chosen a camera, and there is no Pi camera to open unasked."""
        unchosen = self.source.name == "auto" and not self.source.any_webcam
        return unchosen and (self._worker.status.state is CameraState.NONE or not self.source.can_open)

    def choose(self, settings: CameraSettings) -> None:
        """Save the host's choice, unless it can never be a camera."""
        if LEFT_OUT in settings.source:
            raise InputError(Loss(Lost.PASSWORD).message, field="address")
        try:
            CameraSource.parse(settings.source)
        except DeviceError as error:
            raise InputError(message_of(error), field="address") from error
        before = CAMERA.load(self._documents)
        paired = before.phone_paired and before.source == settings.source
        CAMERA.save(self._documents, settings.replace(phone_paired=paired))

    def webcams(self) -> list[Webcam]:
        return find_webcams()

    def preview(self, webcam_id: str) -> bytes | None:
        """A JPEG from one of `webcams`, for the host alone. The table keeps nothing of it."""
        if webcam_id == self.source.name and not self._simulated():
            return self._worker.picture()
        with self._previewing:  # a webcam serves one process at a time
            known = any(webcam.id == webcam_id for webcam in self.webcams())
            return CameraSource(webcam_id).snapshot() if known else None

    def timings(self) -> dict[str, list[float]]:
        return self._worker.timings()

    def finding(self) -> Finding:
        status = self._worker.status
        if self._simulated():
            return _TOPIC.note(say("The demo's simulated camera is in use until a real game starts."))
        if self._lacks_password:
            return _TOPIC.fault(Loss(Lost.PASSWORD).message)
        match status.state:
            case CameraState.FAULT:
                return _TOPIC.fault(Message(text=status.problem_template, values=status.problem_values))
            case CameraState.NONE if self.awaits_choice:
                return _TOPIC.note(
                    say("No camera has been chosen. The host chooses one under Settings, Camera.")
                )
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

    @property
    def _lacks_password(self) -> bool:
        """After a restore. It is not tried, since wrong passwords can lock a camera's owner out."""
        return self.source.is_stream and LEFT_OUT in self.source.name

    def _phone_connected(self) -> None:
        if not (settings := CAMERA.load(self._documents)).phone_paired:
            with suppress(DataError):
                CAMERA.save(self._documents, settings.replace(phone_paired=True))
        self.follow_settings()  # the reader starts afresh, without waiting for its next retry

    def _with_webcam_id(self, settings: CameraSettings) -> CameraSettings:
        """A stored index becomes its webcam's id. Only this machine can say which, so it is no migration."""
        if not settings.source.isdecimal():
            return settings
        if meant := next((each for each in find_webcams() if each.number == int(settings.source)), None):
            settings = settings.replace(source=meant.id)
            with suppress(DataError):
                CAMERA.save(self._documents, settings)
        return settings
