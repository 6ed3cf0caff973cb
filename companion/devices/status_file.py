"""A running table holds the devices, so it keeps their state in a file for `companion doctor`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from pydantic import TypeAdapter, ValidationError

from companion.devices.findings import Finding
from companion.table.storage.folder import DataFolder, replacing

_PERIOD = 1.0
_FINDINGS = TypeAdapter(list[Finding])


def _path(folder: DataFolder) -> Path:
    return folder.path / ".devices.json"


def read_status_file(folder: DataFolder) -> list[Finding] | None:
    try:
        return _FINDINGS.validate_json(_path(folder).read_bytes())
    except (OSError, ValidationError):
        return None


@contextmanager
def keeping_status_file(folder: DataFolder, findings: Callable[[], list[Finding]]) -> Iterator[None]:
    stopping = Event()

    def run() -> None:
        written = None
        while not stopping.wait(_PERIOD if written else 0.1):
            if (latest := findings()) != written:  # a memory card wears out
                with suppress(OSError), replacing(_path(folder)) as scratch:
                    scratch.write_bytes(_FINDINGS.dump_json(latest))
                written = latest

    thread = Thread(target=run, name="status-file", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        with suppress(OSError):
            _path(folder).unlink()
