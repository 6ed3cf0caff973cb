"""A network camera's password stays on its table: no backup holds it."""

import json
import re
from contextlib import suppress

CAMERA_SETTINGS = "camera"
LEFT_OUT = "…"
"""Stands in a stream's address for each part that could be a secret."""

_SECRETS = re.compile(
    r"""
    (?<=://) .* (?=@)                   # the login
    | (?<=[?\#]) .+                     # the query
    | (?<=/) [^/?]* [=&;] [^/?]*        # a query in the path, as cheap recorders have
    | (?<=[^/]/) [^\W_]{12,} (?![^/?])  # a key in the path
    """,
    re.VERBOSE,
)


def without_password(settings: str) -> str:
    """From and to the stored camera settings."""
    address = _address(settings)
    return _with_address(settings, _SECRETS.sub(LEFT_OUT, address) if "://" in address else address)


def with_password(settings: str, present: str | None) -> str:
    """Settings from a backup, with the present address if they name the same camera."""
    if present and lacks_password(settings) and _address(without_password(present)) == _address(settings):
        return _with_address(settings, _address(present))
    return settings


def lacks_password(settings: str) -> bool:
    return LEFT_OUT in _address(settings)


def _address(settings: str) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(settings)["source"])
    return ""


def _with_address(settings: str, address: str) -> str:
    return (
        settings if address == _address(settings) else json.dumps(json.loads(settings) | {"source": address})
    )
