"""Moving files, on any system."""

import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)


def move(source: Path, target: Path) -> Path:
    """`Path.replace`, retried: Windows refuses while a reader or a virus scanner has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)
