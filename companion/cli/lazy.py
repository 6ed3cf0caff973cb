"""A group that imports a command only to run it: `rewards` need not wait for OpenCV, nor `read` for Flask."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    def __init__(self, *, package: str, modules: Mapping[str, str], **options: Any) -> None:
        """`modules` gives, for each command, the module of `package` that defines it under that name."""
        super().__init__(**options)
        self._package = package
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        command: click.Command = getattr(
            import_module(f"{self._package}.{self._modules[cmd_name]}"), cmd_name
        )
        return command
