"""The `companion` command, and the only place that wires the parts together."""

from importlib import import_module

import click

# Each is imported only when it runs, so that `rewards` does not wait for OpenCV, nor `read` for Flask.
_MODULE_OF_COMMAND = {
    "backup": "backup",
    "bench": "bench",
    "calibrate": "calibrate",
    "cards": "cards",
    "demo": "serve",
    "doctor": "doctor",
    "read": "read",
    "restore": "backup",
    "rewards": "rewards",
    "serve": "serve",
    "simulate": "simulate",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULE_OF_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF_COMMAND:
            return None
        module = import_module(f"{__name__}.{_MODULE_OF_COMMAND[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="proxima-companion")
def main() -> None:
    """Proxima Companion reads the dice and works out everyone's rewards."""
