"""`companion calibrate`: learn a table's dice from a folder of photos."""

from functools import partial
from pathlib import Path

import click

from vision.calibration.photos import CalibrationError, calibrate_folder
from vision.calibration.profile_file import ProfileError, load_profile, save_profile
from vision.calibration.review import Problem, review
from vision.images import PhotoError

_ADVICE = {
    Problem.MISLABELLED: "{source}: a die taught as {kind}/{face} looks like another. Check the photo.",
    Problem.CONFUSED: (
        "{kind}/{face} looks much like {other_kind}/{other_face}, so the table may ask. "
        "Check both folders, then move the camera closer or sharpen its focus."
    ),
    Problem.KINDS_ALIKE: "{kind} and {other_kind} dice look alike. Use a brighter, whiter lamp.",
    Problem.FEW_EXAMPLES: "{kind}/{face} was seen only once. Add a photo with the die elsewhere in the tray.",
    Problem.UNCLEAR: "{source}: {kind}/{face} is hard to read. Retake it in focus and without glare.",
    Problem.SMALL: "{kind} faces are only {figure:.0f} pixels wide. Move the camera closer.",
    Problem.NO_EMPTY_TRAY: "No photo of the empty tray. Add one to empty/, so that a printed mat is ignored.",
}


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The profile to write."
)
@click.option("--add", is_flag=True, help="Add to the profile at --out instead of replacing it.")
def calibrate(folder: Path, out: Path, add: bool) -> None:
    """Learn a table's dice from photos, and report weak faces.

    FOLDER holds empty/*.jpg, the bare tray, and KIND/FACE/*.jpg, such as blue/3/a.jpg, in which every die is
    of that kind and shows that face. Take them all with the camera where it will stay.
    """
    try:
        profile = calibrate_folder(folder, load_profile(out) if add else None, partial(click.echo, err=True))
        save_profile(profile, out)
    except (CalibrationError, PhotoError, ProfileError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Learnt {len(profile.examples)} dice, and saved them in {out}.")
    for kind, faces in profile.faces.items():
        click.echo(f"  {kind}: {', '.join(faces)}")
    sources = {example.id: example.source for example in profile.examples}
    findings = review(profile)
    click.echo("To improve:" if findings else "No weak faces.")
    advice = (
        _ADVICE[each.problem].format(source=sources.get(each.example_id), **vars(each)) for each in findings
    )
    for line in dict.fromkeys(advice):
        click.echo(f"  {line}")
