"""A network camera's password stays on its table: no backup holds it."""

import json
import re
from contextlib import suppress

CAMERA_SETTINGS = "camera"
LEFT_OUT = "…"
"""Stands in a stream's address for each part that could be a secret."""

_ADDRESS = re.compile(r"(?P<scheme>\w+)://(?P<login>[^/?#]*@)?(?P<host>[^/?#@]*)(?P<rest>[^@]*)")
_NUMBERED_HOST = re.compile(r"(?:://|@)(\d+(?:\.\d+){3})(?![^:/?#])")
# A password can be any word in any place, so a path is kept only if it is made of what cameras commonly use.
_PLAIN_PATH = re.compile(
    r"""(?: [/._?=-]+ (?:
        action | axis | cam | camera | cgi | feed | h26[45] | live | main | media | mjpe?g | sdp
        | stream | sub | video | videofeed | webcam
    ) \d? )* /?""",
    re.VERBOSE | re.IGNORECASE,
)


def without_password(settings: str) -> str:
    """From and to the stored camera settings."""
    address = _address(settings)
    return _with_address(settings, _safe_parts(address) if "://" in address else address)


def with_password(settings: str, present: str | None) -> str:
    """Settings from a backup, with the present address if they name the same camera."""
    if present and lacks_password(settings) and _address(without_password(present)) == _address(settings):
        return _with_address(settings, _address(present))
    return settings


def lacks_password(settings: str) -> bool:
    return LEFT_OUT in _address(settings)


def _safe_parts(address: str) -> str:
    if parts := _ADDRESS.fullmatch(address):
        login = f"{LEFT_OUT}@" if parts["login"] else ""
        path = parts["rest"] if _PLAIN_PATH.fullmatch(parts["rest"]) else f"/{LEFT_OUT}"
        return f"{parts['scheme']}://{login}{parts['host']}{path}"
    # With an @ after a slash, even what looks like the host's name may be part of a password.
    host = _NUMBERED_HOST.search(address)
    return f"{address.partition('://')[0]}://{host[1] if host else LEFT_OUT}/{LEFT_OUT}"


def _address(settings: str) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(settings)["source"])
    return ""


def _with_address(settings: str, address: str) -> str:
    return (
        settings if address == _address(settings) else json.dumps(json.loads(settings) | {"source": address})
    )
