"""`companion bench learning`: how often a table with no profile asks, as an evening goes on."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from companion.bench.learning import LearningScore, play_evening
from vision.images import PhotoError
from vision.labelled import LabelError


@click.command()
@click.argument("folder", metavar="SET", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def learning(folder: Path, as_json: bool) -> None:
    """Play a labelled set's throws in order, from no profile, answering questions from its labels."""
    try:
        outcomes = list(play_evening(folder))
    except (LabelError, PhotoError) as error:
        raise click.ClickException(str(error)) from error
    score = LearningScore.of(outcomes)
    if as_json:
        click.echo(json.dumps(asdict(score)))
        return
    for outcome in outcomes:
        if outcome.wrong:
            click.echo(f"{outcome.image}: wrong, and not asked about")
    half = score.throws // 2
    click.echo(
        f"{score.throws} throws: asked about {score.asked - score.asked_in_second_half} of the first {half}, "
        f"and {score.asked_in_second_half} of the last {score.throws - half}; "
        f"{score.wrong_unasked} wrong unasked"
    )
