"""`companion bench table` and `companion bench evening`: a whole table, with seven phones and a screen."""

import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import click

from companion.bench.audience import Audience
from companion.bench.phone import Phone
from companion.bench.processes import memory_megabytes, processor_seconds
from companion.bench.stage import Remote, Stage, staged
from companion.table.storage.database import Database

_LATE_THROWS = 20
_LOAD_SPANS = 5
_VIEWS_BETWEEN_DROPS = 15
_PI_FACTORS = {"Pi 5": 4, "Pi 4": 12}


@click.command()
@click.option("--throws", type=click.IntRange(min=2), default=100, show_default=True)
@click.option(
    "--stored", type=click.IntRange(min=0), default=200, show_default=True, help="Past games to add."
)
@click.option("--longer", type=click.IntRange(min=1), default=10, show_default=True, help="Times the log.")
@click.option("--seconds", type=click.FloatRange(min=1), default=30, show_default=True, help="Of stillness.")
def table(throws: int, stored: int, longer: int, seconds: float) -> None:
    """Time a throw's way to every page, starting up, and watching a still tray."""
    with TemporaryDirectory() as work:
        data = Path(work, "data")
        _report("Baseline: one durable SQLite commit", _commits(Path(work, "baseline.db")))
        with staged(data) as stage:
            audience = Audience(stage.call(Stage.join_link))
            usual = _report("Throw to the last page, late game", _deliveries(stage, audience, throws, 1))
            stage.call(Stage.copy_game, stored)
            label = f"The same, {longer} times the log and {stored} stored games"
            large = _report(label, _deliveries(stage, audience, throws, longer))
            click.echo(f"Ratio of the two p95s: {large / usual:.2f}")
            estimates = ", ".join(f"{name} {usual * factor:.0f} ms" for name, factor in _PI_FACTORS.items())
            click.echo(f"Estimated p95, if this machine is one Zen 3 server core: {estimates}")
            click.echo(f"Baseline: no camera, 8 pages: {_load(stage, seconds):.1%} of a core")
            stage.call(Stage.watch_tray, True)
            click.echo(f"Still tray at 15 frames a second, 8 pages: {_load(stage, seconds):.1%} of a core")
            audience.leave()
        click.echo(
            f"Baseline: start Python and import Flask: {median(_bare_start() for _ in range(3)):.2f} s"
        )
        click.echo(f"Start to a page of the resumed game: {median(_start(data) for _ in range(3)):.2f} s")


@click.command()
@click.option("--throws", type=click.IntRange(min=10), default=2000, show_default=True)
def evening(throws: int) -> None:
    """Follow memory over many throws from the simulated camera, with phones reconnecting."""
    with TemporaryDirectory() as work, staged(Path(work)) as stage:
        audience, seeds = Audience(stage.call(Stage.join_link)), count()
        stage.call(Stage.watch_tray, False)
        audience.follow(stage.call(Stage.new_game, next(seeds)), _VIEWS_BETWEEN_DROPS)
        click.echo(f"Baseline: before any throw: {memory_megabytes(stage.pid):.0f} MB")
        for thrown in range(1, throws + 1):
            while stage.call(Stage.prepare_throw) is None:
                audience.follow(stage.call(Stage.new_game, next(seeds)), _VIEWS_BETWEEN_DROPS)
            stage.call(Stage.film_throw)
            if thrown % (throws // 10) == 0:
                click.echo(f"After {thrown} throws: {memory_megabytes(stage.pid):.0f} MB")
        audience.leave()


def _deliveries(stage: Remote, audience: Audience, throws: int, log_times: int) -> list[float]:
    delays: list[float] = []
    seeds = count()
    while len(delays) < throws:
        audience.leave()
        game = stage.call(Stage.new_game, next(seeds))
        stage.call(Stage.play_to_the_end, _LATE_THROWS, log_times)
        audience.follow(game)
        for _ in range(min(_LATE_THROWS, throws - len(delays))):
            if (entry := stage.call(Stage.prepare_throw)) is None:
                break
            audience.all_have(entry)
            began, entry = stage.call(Stage.report_throw)
            delays.append(audience.all_have(entry) - began)
    return delays


def _commits(path: Path) -> list[float]:
    durations = []
    with closing(Database(path)) as database:
        for number in range(100):
            began = monotonic()
            database.rows("INSERT INTO documents VALUES (?, 1, zeroblob(2000))", number)
            durations.append(monotonic() - began)
    return durations


def _report(label: str, seconds: list[float]) -> float:
    p95 = quantiles(seconds, n=20, method="inclusive")[-1] * 1000
    click.echo(f"{label}: median {median(seconds) * 1000:.1f} ms, p95 {p95:.1f} ms")
    return p95


def _load(stage: Remote, seconds: float) -> float:
    """The median of several spans, since the backup of the game just ended may fall in the first."""
    span, loads = seconds / _LOAD_SPANS, []
    for _ in range(_LOAD_SPANS):
        before = processor_seconds(stage.pid)
        sleep(span)
        loads.append((processor_seconds(stage.pid) - before) / span)
    return median(loads)


def _bare_start() -> float:
    began = monotonic()
    subprocess.run([sys.executable, "-c", "import flask"], check=True)
    return monotonic() - began


def _start(data: Path) -> float:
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
