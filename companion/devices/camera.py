"""The camera that the settings or the command line name."""

from collections.abc import Callable, Mapping

from companion.devices.findings import Finding, Topic
from companion.devices.settings import CAMERA
from companion.games.messages import Message, say
from companion.table.storage.documents import Documents
from hardware.cameras import CameraSource, find_usb_cameras
from vision.worker import CameraState, CameraWarning, CameraWorker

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
        use: Callable[[CameraSource | None], None],
        override: CameraSource | None,
        simulated: Callable[[], bool] = bool,
    ) -> None:
        self.fixed = override.name if override else None
        self._documents = documents
        self._worker = worker
        self._use = use
        self._simulated = simulated

    def follow_settings(self) -> None:
        settings = CAMERA.load(self._documents)
        source = CameraSource(self.fixed or settings.source, settings.mains_hz)
        self._use(None if source.is_none else source)

    def webcams(self) -> Mapping[int, str]:
        return find_usb_cameras()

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
