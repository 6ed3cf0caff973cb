"""`companion backup` and `companion restore`."""

from datetime import date
from pathlib import Path

import click

from companion.cli.options import data_option, refusals_explained
from companion.table.recovery.archive import write_backup
from companion.table.recovery.opening import open_table
from companion.table.recovery.restore import restore_backup
from companion.table.storage.folder import DataFolder


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@data_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path | None, data: Path, force: bool) -> None:
    """Save games, campaign, cards, tracks, settings and calibration in one FILE.

    The table may be running.
    """
    folder = DataFolder(data)
    file = file or Path(f"proxima-companion-{date.today()}.zip")
    if not folder.database.exists():
        raise click.ClickException(f"{data} holds no table to back up. Name its folder with --data.")
    if file.exists() and not force:
        raise click.ClickException(f"{file} exists. Choose another name, or add --force.")
    with refusals_explained():
        for loss in write_backup(folder, file):
            click.echo(f"{data}: {loss.message}", err=True)
    click.echo(file)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Replace everything with the backup in FILE, keeping a copy of what was there.

    Stop the table first, or restore from its settings page.
    """
    folder = DataFolder(data)
    with refusals_explained(), open_table(folder) as table:
        restored = restore_backup(table, folder, file, str(file))
    for warning in restored.warnings:
        click.echo(f"{file}: {warning}", err=True)
    click.echo(f"Restored {file}. What it replaced is in {restored.replaced}.")
