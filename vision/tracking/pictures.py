"""JPEGs for people to look at."""

import cv2
import numpy as np

from vision.camera import Frame
from vision.dice import Box
from vision.tracking import boxes


def jpeg(picture: Frame, longest_side: int = 960, quality: int = 80) -> bytes:
    scale = longest_side / max(picture.shape[:2])
    shrunk = cv2.resize(picture, None, fx=scale, fy=scale) if scale < 1 else picture
    return cv2.imencode(".jpg", shrunk, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decoded(picture: bytes) -> Frame:
    return np.asarray(cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def jpeg_of_die(frame: Frame, box: Box) -> bytes:
    picture = boxes.cut_out(frame, box, 0.15)
    return jpeg(picture, 160, 88) if picture.size else b""
