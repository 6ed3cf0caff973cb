"""The file that an owner attaches to a bug report."""

import os
import platform
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from io import BytesIO
from pathlib import Path
from statistics import median
from typing import IO
from urllib.parse import parse_qsl, urlsplit

from companion.devices.attached import Devices
from companion.devices.findings import Finding
from companion.table.storage.codes import Codes
from vision.worker.doubtful import DoubtfulThrows

THROWS = 10
_HIDDEN = "[hidden]"
_PACKAGES = (
    "proxima-companion flask gpiozero lgpio numpy onnxruntime opencv-python-headless picamera2 pillow "
    "pydantic spidev uvicorn"
)
# Links that let a phone in, whichever code they held, and the login in any address.
_SECRET_PARTS = re.compile(r"(?<=/join/)\S+|(?<=/camera/)[0-9a-f]{8,}|(?<=://)[^/\s]*(?=@)")


def write_report(
    file: IO[bytes], devices: Devices, findings: Sequence[Finding], codes: Codes, profile: Path | None
) -> None:
    """A zip with `report.txt`, and the last doubtful throws if given the `profile` that they lie beside."""
    sections = {
        "Versions": _versions(devices),
        "Devices": _choices(devices),
        "Findings": (f"{found.verdict:5}  {found.topic}: {found.detail}" for found in findings),
        "Timings, in ms": _timings(devices),
        "Recent log": list(devices.journal.lines) or ["Nothing has gone wrong since the table started."],
    }
    text = "\n\n".join("\n".join([f"# {title}", *lines]) for title, lines in sections.items())
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("report.txt", _without(_secrets(devices, codes), text) + "\n")
        if profile:
            throws = BytesIO()
            DoubtfulThrows(profile).export(throws, THROWS)
            archive.writestr("doubtful-throws.zip", throws.getvalue(), zipfile.ZIP_STORED)


def _versions(devices: Devices) -> Iterator[str]:
    yield f"Computer: {devices.computer.model or platform.machine()}, {os.cpu_count()} cores"
    yield f"System: {platform.platform()}"
    with suppress(OSError):
        yield f"Release: {platform.freedesktop_os_release()['PRETTY_NAME']}"
    yield f"Python: {platform.python_version()}"
    for package in _PACKAGES.split():
        with suppress(metadata.PackageNotFoundError):
            yield f"{package}: {metadata.version(package)}"


def _choices(devices: Devices) -> Iterator[str]:
    yield f"Camera: {devices.camera.source}"
    yield f"Webcams: {', '.join(webcam.label for webcam in devices.camera.webcams()) or 'none'}"
    yield f"Strip: {devices.lights.settings.model_dump_json()}"
    yield f"Hotspot: {'set up' if devices.computer.hotspot() else 'none'}"


def _timings(devices: Devices) -> Iterator[str]:
    if hasattr(os, "getloadavg"):
        yield "Load average: " + ", ".join(f"{load:.2f}" for load in os.getloadavg())
    for name, latest in (*devices.camera.timings().items(), *sorted(devices.journal.timings.copy().items())):
        if seconds := list(latest):
            usual, slowest = median(seconds) * 1000, max(seconds) * 1000
            yield f"{name}: median {usual:.0f}, slowest {slowest:.0f}, of {len(seconds)}"


def _secrets(devices: Devices, codes: Codes) -> Iterator[str]:
    yield from (codes.join, codes.host, codes.secret)
    if hotspot := devices.computer.hotspot():
        yield hotspot[1]
    if devices.camera.source.is_stream:
        address = urlsplit(devices.camera.source.name)
        yield from (devices.camera.source.name, address.password or "")
        yield from (value for _, value in parse_qsl(address.query) if len(value) > 3)


def _without(secrets: Iterable[str], text: str) -> str:
    for secret in filter(None, secrets):
        text = re.sub(re.escape(secret), _HIDDEN, text, flags=re.IGNORECASE)
    return _SECRET_PARTS.sub(_HIDDEN, text).replace(str(Path.home()), "~")
