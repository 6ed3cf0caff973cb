"""Draws a reading on its picture."""

import cv2

from vision.camera import Frame
from vision.dice import Reading

_SURE, _UNSURE, _OUTLINE = (90, 220, 70), (0, 190, 255), (0, 0, 0)


def annotate(frame: Frame, reading: Reading) -> Frame:
    """A copy, with each die boxed and named: green if sure, amber with its doubts if not."""
    picture = frame.copy()
    scale = max(frame.shape[:2]) / 2400
    stroke, line = max(1, round(scale * 2)), round(scale * 32)

    def write(words: str, x: int, y: int, colour: tuple[int, int, int]) -> None:
        for shade, width in ((_OUTLINE, stroke * 3), (colour, stroke)):
            cv2.putText(
                picture, words, (x, max(y, line)), cv2.FONT_HERSHEY_SIMPLEX, scale, shade, width, cv2.LINE_AA
            )

    for die in reading.dice:
        left, top, right, bottom = die.box
        colour = _SURE if die.sure else _UNSURE
        cv2.rectangle(picture, (left, top), (right, bottom), colour, stroke * 2)
        write(f"{die.kind} {die.face}", left, top - line // 3, colour)
        write(", ".join(die.doubts), left, bottom + line, colour)
    write(", ".join(reading.doubts), line, 2 * line, _UNSURE)
    return picture
