"""The camera, motion check and reader, in a child process that can hang or crash without harm.

Importing this package loads neither OpenCV nor onnxruntime. Only `child` and what it imports do.
"""

from vision.eye.handle import Eye, EyeError
from vision.eye.status import EyeState, EyeStatus, EyeWarning

__all__ = ["Eye", "EyeError", "EyeState", "EyeStatus", "EyeWarning"]
