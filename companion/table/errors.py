"""What can go wrong with stored data and with requests."""

from pathlib import Path

from companion.games.messages import RefusalError, say
from companion.games.validation import InputError


class DataError(RefusalError):
    """Stored data cannot be read or written. The message names the file and the remedy."""


class DamagedError(DataError):
    """A file is not what it should be."""


class MalformedError(InputError):
    """A request is not a command at all."""


class ForbiddenError(RefusalError):
    """A request is somebody else's to make."""


def cannot_write(path: Path, error: OSError) -> DataError:
    return DataError(say("Cannot write %(path)s: %(cause)s.", path=str(path), cause=str(error.strerror)))


def newer_format(name: str) -> DataError:
    return DataError(
        say(
            "%(name)s was saved by a newer Proxima Companion, and is left untouched. Upgrade to open it.",
            name=name,
        )
    )
