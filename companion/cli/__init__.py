"""The `companion` command."""

import io
import os
import sys

import click

from companion.cli.lazy import LazyGroup

# Read when NumPy and OpenCV load. On arrays as small as ours, their thread pools triple the processor time.
for _pool in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(_pool, "1")

_MODULE_OF_COMMAND = {
    "advise": "advise",
    "backup": "backup",
    "bench": "bench",
    "calibrate": "calibrate",
    "cards": "cards",
    "demo": "serve",
    "doctor": "doctor",
    "invite": "invite",
    "read": "read",
    "restore": "backup",
    "rewards": "rewards",
    "serve": "serve",
    "simulate": "simulate",
}


@click.group(cls=LazyGroup, package=__name__, modules=_MODULE_OF_COMMAND)
@click.version_option(package_name="proxima-companion")
def main() -> None:
    """Proxima Companion reads the dice and works out everyone's rewards."""
    for stream in (sys.stdout, sys.stderr):  # Windows would give a pipe its code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
