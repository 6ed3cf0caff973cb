"""The `companion` command, and the only place that wires the parts together."""

import click

from companion.cli.lazy import LazyGroup

_MODULE_OF_COMMAND = {
    "backup": "backup",
    "bench": "bench",
    "calibrate": "calibrate",
    "cards": "cards",
    "demo": "serve",
    "doctor": "doctor",
    "invite": "invite",
    "read": "read",
    "restore": "backup",
    "rewards": "rewards",
    "serve": "serve",
    "simulate": "simulate",
}


@click.group(cls=LazyGroup, package=__name__, modules=_MODULE_OF_COMMAND)
@click.version_option(package_name="proxima-companion")
def main() -> None:
    """Proxima Companion reads the dice and works out everyone's rewards."""
