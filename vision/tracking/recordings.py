"""The throws of a whole recording."""

from collections.abc import Iterable, Iterator

from vision.camera import Frame
from vision.dice import Throw
from vision.tracking.layout import TrayLayout
from vision.tracking.readings import Read
from vision.tracking.tracker import ThrowTracker


def throws_in(
    frames: Iterable[tuple[Frame, float]], read: Read, layout: TrayLayout | None = None
) -> Iterator[tuple[Throw, Frame, float]]:
    """Each throw, with the frame that it was read from and that frame's time.

    If the recording breaks off, its error is raised after the last throw.
    """
    tracker = ThrowTracker(read, layout, recorded=True)
    last, failure = None, None
    try:
        for last in frames:
            if throw := tracker.see(*last):
                yield throw, *last
    except OSError as error:
        failure = error
    if last and (throw := tracker.finish()):
        yield throw, *last
    if failure:
        raise failure
