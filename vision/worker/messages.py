"""What passes between the worker and its child, besides throws and status."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from vision.worker.feedback import Expectation, Lesson

if TYPE_CHECKING:
    from vision.camera import FrameSource

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Source:
    """The child's first message."""

    open_camera: Callable[[], "FrameSource"]
    profile: Path


class Request(Generic[Answer]):
    """Something for the child to do between two frames."""


@dataclass(frozen=True)
class Picture(Request[bytes]):
    pass


@dataclass(frozen=True)
class Timings(Request[dict[str, list[float]]]):
    """The latest durations of each kind of work, in seconds."""


@dataclass(frozen=True)
class ReadAgain(Request[None]):
    pass


@dataclass(frozen=True)
class SaveProfile(Request[None]):
    """With whatever play has taught since it was last saved."""


@dataclass(frozen=True)
class Expect(Request[None]):
    expectation: Expectation


@dataclass(frozen=True)
class Learn(Request[None]):
    lessons: tuple[Lesson, ...]
    withdrawn: tuple[str, ...] = ()


@dataclass(frozen=True)
class Call:
    request: Request[Any]
    number: int | None = None
    """`None` where nobody waits for the reply."""


@dataclass(frozen=True)
class Reply:
    number: int
    answer: Any = None
    error: str | None = None


@dataclass(frozen=True)
class LogMessage:
    level: int
    text: str


@dataclass(frozen=True)
class Alive:
    busy: bool = False
    """The child is starting on something slow, and its next sign of life will be late."""
