"""`companion bench watching`: what a still tray costs, and how soon a throw is reported."""

from statistics import median

import click

from companion.bench.watching import FPS, STILL_FRAMES, WatchingBench


@click.command()
@click.option("--throws", default=20, show_default=True, type=click.IntRange(1), help="How many to film.")
def watching(throws: int) -> None:
    """Time the motion check and the throw tracker on drawn 1280x960 frames, on one thread."""
    bench = WatchingBench()
    for light, flicker in (("steady", 0), ("flickering", 0.04)):
        still = bench.still_tray(flicker)
        click.echo(
            f"Still tray, {light} light: {still.milliseconds:.2f} ms a frame, "
            f"{still.milliseconds * FPS / 10:.1f}% of a core at {FPS} fps, "
            f"{still.readings} readings in {STILL_FRAMES} frames; "
            f"full-size frame differencing {still.baseline_milliseconds:.2f} ms"
        )
    if not (delays := list(bench.delays(throws))):
        raise click.ClickException(f"None of the {throws} throws was reported.")
    ours = [1000 * delay.to_event for delay in delays]
    baseline = 1000 * median(delay.waiting_then_reading for delay in delays)
    click.echo(
        f"Throws: {len(delays)} events for {throws}; last movement to event, reading included: "
        f"median {median(ours):.0f} ms, at most {max(ours):.0f} ms; "
        f"waiting 200 ms and then reading {baseline:.0f} ms"
    )
