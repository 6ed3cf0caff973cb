"""Runs an ONNX file on one thread, offline."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vision.detection.pose import Floats

_LARGE_INPUT = 3 * 400_000
"""After a larger input, the working memory is given back rather than kept for the next."""


class OnnxModel:
    def __init__(self, path: Path) -> None:
        # onnxruntime reads this as it is imported, and otherwise reports home.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # it would keep a plan for each size of batch
        self._giving_back = onnxruntime.RunOptions()
        self._giving_back.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: NDArray[np.uint8]) -> Floats:
        """Run a batch of pictures, each height by width by colour."""
        planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)).astype(np.float32)
        options = self._giving_back if planes.size > _LARGE_INPUT else None
        return np.asarray(self._session.run(None, {"pictures": planes}, options)[0])


@cache
def shared_network(path: Path) -> OnnxModel:
    return OnnxModel(path)
