"""`companion bench`: speed, memory and accuracy, each beside a baseline from the same run."""

import click

from companion.cli.lazy import LazyGroup


@click.group(
    cls=LazyGroup,
    package=__name__,
    modules={
        "default": "default",
        "evening": "table",
        "history": "history",
        "learning": "learning",
        "library": "library",
        "phone": "phone_camera",
        "reader": "reader",
        "rules": "rules",
        "storage": "storage",
        "strategy": "strategy",
        "table": "table",
        "watching": "watching",
    },
)
def bench() -> None:
    """Measure this machine."""
