"""What several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.games.messages import RefusalError
from companion.table.storage.folder import default_data_path

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_path,
    metavar="DIR",
    help="Where games, settings and the dice profile are kept.  [default: your user data folder]",
)


@contextmanager
def refusals_explained() -> Iterator[None]:
    try:
        yield
    except RefusalError as error:
        raise click.ClickException(str(error)) from error
