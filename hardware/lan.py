"""Keeps what we send on the local network."""

import socket
from ipaddress import IPv4Address, IPv4Network

from hardware.errors import DeviceError

_LOCAL = tuple(map(IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8")))


def local_address(host: str) -> str | None:
    """The host's IPv4 address, or `None` if it has none now. Raises `DeviceError` if it is not local."""
    try:
        address = socket.gethostbyname(host)
    except (OSError, UnicodeError, TypeError):
        return None
    if not any(IPv4Address(address) in network for network in _LOCAL):
        raise DeviceError(
            "%(address)s is outside the local network. Use the address that the device's own app shows.",
            address=host,
        )
    return address
