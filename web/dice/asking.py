"""Requests from a page to the camera worker, with its failures put into words."""

from companion.games.messages import say
from vision.worker import WorkerError
from vision.worker.calibration import STALE_PHOTO
from vision.worker.messages import Answer, Request
from vision.worker.supervisor import CRASHED, HUNG, NO_CAMERA
from web.errors import RejectedError
from web.services import services

_PROBLEMS = {
    HUNG: say("The camera has stopped answering. Check its cable."),
    CRASHED: say("The dice reader stopped unexpectedly, and is being restarted."),
    NO_CAMERA: say("The camera is not ready."),
    STALE_PHOTO: say("That photo has gone. Take it again."),
}


def ask(request: Request[Answer]) -> Answer:
    try:
        return services().worker.ask(request)
    except WorkerError as error:
        raise RejectedError(_PROBLEMS.get(str(error)) or say("%(cause)s", cause=str(error)), 409) from error
