"""The camera, motion check and reader, in a child process that can hang or crash without harm.

Importing this package loads neither OpenCV nor onnxruntime. Only `child` and what it imports do.
"""

from vision.worker.handle import CameraWorker, WorkerError
from vision.worker.status import CameraState, CameraStatus, CameraWarning

__all__ = ["CameraState", "CameraStatus", "CameraWarning", "CameraWorker", "WorkerError"]
