"""Times a whole table, with seven phones and a screen."""

import re
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from time import monotonic, sleep

from companion.bench.audience import Audience
from companion.bench.phone import Phone
from companion.bench.processes import processor_seconds
from companion.bench.stage import SEATS, Remote, Stage
from companion.table.storage.database import Database

_LATE_THROWS = 20
_LOAD_SPANS = 5
_LAST_PAGE = re.compile(r"Throw to the last page.*p95 ([\d.]+) ms")


@dataclass
class Deliveries:
    """Seconds from each throw, and the bytes that it sent each phone."""

    last_page: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)


def deliveries(stage: Remote, audience: Audience, throws: int, log_times: int) -> Deliveries:
    measured, seeds, phones = Deliveries(), count(), audience.pages[:SEATS]
    while len(measured.last_page) < throws:
        audience.leave()
        game = stage.call(Stage.new_game, next(seeds))
        stage.call(Stage.play_to_the_end, _LATE_THROWS, log_times)
        audience.follow(game)
        for _ in range(min(_LATE_THROWS, throws - len(measured.last_page))):
            if (entry := stage.call(Stage.prepare_throw)) is None:
                break
            audience.all_have(entry)
            audience.report_shown(entry)
            before = [phone.received for phone in phones]
            began, entry = stage.call(Stage.report_throw)
            measured.last_page.append(audience.all_have(entry) - began)
            measured.sizes += [phone.received - old for phone, old in zip(phones, before, strict=True)]
            audience.report_shown(entry)
    return measured


def p95_of_release(program: Path, throws: int) -> float | None:
    """Another release's p95 in milliseconds, from the first figure of its own `bench table`."""
    command = [str(program), "bench", "table", "--throws", str(throws)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as other:
        figures = filter(None, map(_LAST_PAGE.match, other.stdout or ()))
        found = next(figures, None)
        other.send_signal(signal.SIGINT)  # it then clears up after itself
    return float(found[1]) if found else None


def commit_seconds(path: Path) -> list[float]:
    durations = []
    with closing(Database(path)) as database:
        database.rows("CREATE TABLE baseline (body BLOB)")
        for _ in range(100):
            began = monotonic()
            database.rows("INSERT INTO baseline VALUES (zeroblob(2000))")
            durations.append(monotonic() - began)
    return durations


def processor_share(stage: Remote, seconds: float) -> float:
    """The median of several spans, since the backup of the game just ended may fall in the first."""
    span, loads = seconds / _LOAD_SPANS, []
    for _ in range(_LOAD_SPANS):
        before = processor_seconds(stage.pid)
        sleep(span)
        loads.append((processor_seconds(stage.pid) - before) / span)
    return median(loads)


def bare_start_seconds() -> float:
    began = monotonic()
    subprocess.run([sys.executable, "-c", "import flask"], check=True)
    return monotonic() - began


def start_seconds(data: Path) -> float:
    began = monotonic()
    options = ["--host", "127.0.0.1", "--port", "0", "--camera", "none", "--data", str(data)]
    command = [sys.executable, "-m", "companion", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(line.split()[1] for line in server.stdout or () if line.startswith("Players:"))
            Phone(link).get("/screen")
            return monotonic() - began
        finally:
            server.terminate()
