"""What a running table remembers of itself for a bug report. None of it is written to the card."""

import logging
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager

_LINES = 200
_TIMINGS_EACH = 200


class Journal(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self.lines: deque[str] = deque(maxlen=_LINES)
        self.timings: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_TIMINGS_EACH))
        """The latest durations of each kind of work, in seconds."""

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record))


@contextmanager
def keeping_journal() -> Iterator[Journal]:
    journal = Journal()
    logging.getLogger().addHandler(journal)
    try:
        yield journal
    finally:
        logging.getLogger().removeHandler(journal)
