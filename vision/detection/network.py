"""Runs an ONNX file on one thread, offline."""

import os
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.detection.pose import Floats

_BATCH = 16
"""More crops at once would take more memory, and be no quicker."""


class OnnxModel:
    def __init__(self, path: Path) -> None:
        # onnxruntime reads this as it is imported, and otherwise reports home.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # it would keep a plan for each size of batch
        options.enable_cpu_mem_arena = False  # each network would keep the most that it had ever needed
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: NDArray[np.uint8]) -> Floats:
        """Run a batch of pictures, each height by width by colour."""
        if len(pictures) > _BATCH:
            return np.vstack(
                [self(pictures[start : start + _BATCH]) for start in range(0, len(pictures), _BATCH)]
            )
        count, height, width, _ = pictures.shape
        planes = np.empty((count, 3, height, width), np.float32)
        for colour, plane in enumerate(cv2.split(pictures.reshape(-1, width, 3))):  # far quicker than NumPy
            planes[:, colour] = plane.reshape(count, height, width)
        return np.asarray(self._session.run(None, {"pictures": planes})[0])


@cache
def shared_network(path: Path) -> OnnxModel:
    return OnnxModel(path)
