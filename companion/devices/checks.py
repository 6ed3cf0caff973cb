"""The checks that are the same whether or not a table is running."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from tempfile import TemporaryFile
from urllib.parse import urlsplit

from companion.devices.findings import Finding, Topic
from companion.games.messages import say
from companion.table.errors import DamagedError, DataError
from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from hardware.computer import Computer, Throttling

_LEAST_MEGABYTES = 200
_SLOWEST_MILLISECONDS = 1000
_READER_TIMEOUT = 180


def check_reader(folder: DataFolder) -> Iterator[Finding]:
    """In another process, which spares the server the models' memory and any crash of theirs."""
    models = Topic(say("Models"))
    command = [sys.executable, "-P", "-m", "companion.devices.selftest", str(folder.profile)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=_READER_TIMEOUT, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        lines = str(error.stderr or "").strip().splitlines()
        cause = lines[-1][:200] if lines else str(error).rpartition("]' ")[2]
        yield models.fault(say("They cannot be run (%(cause)s). Install the program again.", cause=cause))
        return
    result = json.loads(done.stdout)
    if result["right"]:
        yield models.good(say("They read a drawn throw correctly."))
    else:
        yield models.fault(say("They misread a drawn throw. Install the program again."))
    yield _profile(result["profile_error"], result["faces"])
    yield _speed(round(result["milliseconds"]))


def _profile(error: str | None, faces: int) -> Finding:
    topic = Topic(say("Dice profile"))
    if error:
        return topic.fault(say("It cannot be used. %(cause)s", cause=error))
    if not faces:
        return topic.note(say("No dice have been learnt yet. The table learns them as you play."))
    return topic.good(say("Faces known: %(count)s.", count=faces))


def _speed(milliseconds: int) -> Finding:
    topic = Topic(say("Reading speed"))
    if milliseconds > _SLOWEST_MILLISECONDS:
        return topic.note(
            say(
                "%(time)s ms a throw, which is slow. Close other programs, and check for heat.",
                time=milliseconds,
            )
        )
    return topic.good(say("%(time)s ms a throw.", time=milliseconds))


def check_storage(folder: DataFolder) -> Finding:
    topic = Topic(say("Storage"))
    try:
        folder.create()
        TemporaryFile(dir=folder.path).close()
        if folder.database.exists():
            with closing(Database(folder.database)) as database:
                database.check()
    except OSError as error:
        return topic.fault(
            say(
                "Nothing can be saved in %(path)s (%(cause)s). Check who owns it, and the memory card.",
                path=str(folder.path),
                cause=str(error.strerror),
            )
        )
    except DamagedError as error:
        return topic.fault(
            say("%(cause)s Start the table again: it offers the last backup.", cause=error.message)
        )
    except DataError as error:
        return topic.fault(error.message)
    free = shutil.disk_usage(folder.path).free // 10**6
    if free < _LEAST_MEGABYTES:
        return topic.fault(
            say("Only %(size)s MB is free. Delete something, or use a larger card.", size=free)
        )
    return topic.good(say("%(size)s MB free in %(path)s.", size=free, path=str(folder.path)))


def check_network(address: str) -> Finding:
    topic = Topic(say("Network"))
    host = urlsplit(address).hostname or ""
    if host in ("127.0.0.1", "::1", "localhost"):
        return topic.note(
            say("Phones cannot reach the table. Join a network or set up the hotspot, and leave out --host.")
        )
    return topic.good(say("Phones on the same network reach this computer at %(address)s.", address=host))


def check_computer(computer: Computer) -> Iterator[Finding]:
    if computer.model is None:
        yield Topic(say("Raspberry Pi")).note(say("This is not one, so SPI, power and heat are not checked."))
    else:
        yield _spi(computer)
        yield _power(computer)


def _spi(computer: Computer) -> Finding:
    """Only notes, since the strip's own check reports the fault if a strip needs SPI."""
    topic = Topic(say("SPI"))
    if not computer.spi_is_usable():
        return topic.note(
            say("It is off, or closed to this user. For a wired strip, run the installer and restart.")
        )
    if computer.core_clock_drifts():
        return topic.note(
            say("Its clock is unsteady, so a wired strip will flicker. Run the installer and restart.")
        )
    return topic.good(say("Ready for a wired strip."))


def _power(computer: Computer) -> Finding:
    topic, throttling = Topic(say("Power and heat")), computer.throttling()
    if throttling is None:
        return topic.note(say("vcgencmd did not answer. Check that this user is in the video group."))
    if Throttling.LOW_VOLTAGE in throttling:
        return topic.fault(
            say("The voltage has dropped. Use the official supply, and a separate one for the strip.")
        )
    if throttling:
        return topic.fault(say("The Pi has slowed down to stay cool. Give it a heat sink or a fan."))
    return topic.good(say("No low voltage or overheating since the Pi started."))
