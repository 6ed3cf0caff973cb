"""`companion bench table` and `companion bench evening`: a whole table, with seven phones and a screen."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

import click

from companion.bench import table as measure
from companion.bench.audience import Audience
from companion.bench.processes import memory_megabytes
from companion.bench.relay import RelayedCamera, relay
from companion.bench.stage import Stage, staged

_UPDATES_BETWEEN_DROPS = 15
_PI_FACTORS = {"Pi 5": 4, "Pi 4": 12}


@click.command()
@click.option("--throws", type=click.IntRange(min=2), default=100, show_default=True)
@click.option(
    "--stored", type=click.IntRange(min=0), default=200, show_default=True, help="Past games to add."
)
@click.option("--longer", type=click.IntRange(min=1), default=10, show_default=True, help="Times the log.")
@click.option("--seconds", type=click.FloatRange(min=1), default=30, show_default=True, help="Of stillness.")
@click.option(
    "--baseline",
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path),
    help="Another release's `companion` program, to time too.",
)
def table(throws: int, stored: int, longer: int, seconds: float, baseline: Path | None) -> None:
    """Time a throw's way to every page, starting up, and watching a still tray."""
    with TemporaryDirectory() as work:
        data = Path(work, "data")
        _report("Baseline: one durable SQLite commit", measure.commit_seconds(Path(work, "baseline.db")))
        with staged(data) as stage:
            audience = Audience(stage.call(Stage.join_link))
            late = measure.deliveries(stage, audience, throws, 1)
            usual = _report("Throw to the last page, late game", late.last_page)
            if baseline:
                _compare(usual, baseline, throws)
            sizes = f"mean {mean(late.sizes):.0f} B, p95 {_p95(late.sizes):.0f} B, most {max(late.sizes)} B"
            click.echo(f"Sent to a phone for a throw: {sizes}")
            stage.call(Stage.copy_game, stored)
            label = f"The same, {longer} times the log and {stored} stored games"
            large = _report(label, measure.deliveries(stage, audience, throws, longer).last_page)
            click.echo(f"Ratio of the two p95s: {large / usual:.2f}")
            estimates = ", ".join(f"{name} {usual * factor:.0f} ms" for name, factor in _PI_FACTORS.items())
            click.echo(f"Estimated p95, if this machine is one Zen 3 server core: {estimates}")
            idle = measure.processor_share(stage, seconds)
            click.echo(f"Baseline: no camera, 8 pages: {idle:.1%} of a core")
            stage.call(Stage.watch_tray, stage.call(Stage.lay_tray, True))
            watching = measure.processor_share(stage, seconds)
            click.echo(f"Still tray at 15 frames a second, 8 pages: {watching:.1%} of a core")
            audience.leave()
        bare = median(measure.bare_start_seconds() for _ in range(3))
        click.echo(f"Baseline: start Python and import Flask: {bare:.2f} s")
        resumed = median(measure.start_seconds(data) for _ in range(3))
        click.echo(f"Start to a page of the resumed game: {resumed:.2f} s")


@click.command()
@click.option("--throws", type=click.IntRange(min=10), default=2000, show_default=True)
def evening(throws: int) -> None:
    """Follow memory over many rendered throws, with phones reconnecting. The renderer is not counted."""
    with TemporaryDirectory() as work, staged(Path(work)) as stage:
        audience, seeds = Audience(stage.call(Stage.join_link)), count()
        socket = Path(work, "frames")
        relay(stage.call(Stage.lay_tray, False), socket)
        stage.call(Stage.watch_tray, partial(RelayedCamera, socket))
        audience.follow(stage.call(Stage.new_game, next(seeds)), _UPDATES_BETWEEN_DROPS)
        click.echo(f"Baseline: before any throw: {memory_megabytes(stage.pid):.0f} MB")
        for thrown in range(1, throws + 1):
            while stage.call(Stage.prepare_throw) is None:
                audience.follow(stage.call(Stage.new_game, next(seeds)), _UPDATES_BETWEEN_DROPS)
            stage.call(Stage.film_throw)
            if thrown % (throws // 10) == 0:
                click.echo(f"After {thrown} throws: {memory_megabytes(stage.pid):.0f} MB")
        audience.leave()


def _compare(ours: float, program: Path, throws: int) -> None:
    if (other := measure.p95_of_release(program, throws)) is None:
        raise click.ClickException(f"{program} printed no figure for `bench table`.")
    click.echo(f"Baseline: the same by {program}: p95 {other:.1f} ms. Ours is {ours / other:.2f} of it")


def _p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


def _report(label: str, seconds: list[float]) -> float:
    p95 = _p95(seconds) * 1000
    click.echo(f"{label}: median {median(seconds) * 1000:.1f} ms, p95 {p95:.1f} ms")
    return p95
