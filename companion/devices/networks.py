"""How phones reach the table."""

import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr
from segno.helpers import make_wifi_data

from hardware.computer import HOTSPOT_ADDRESS, Computer

_EVERY_INTERFACE = ("0.0.0.0", "::", "*", "")


@dataclass(frozen=True)
class Network:
    """One way to reach the table."""

    address: str
    wifi: tuple[str, str] | None = None
    """A name and a password."""
    is_hotspot: bool = False
    address_today: str | None = None
    """For phones that cannot find a name. A router may change it."""

    @property
    def wifi_code(self) -> str | None:
        if self.wifi is None:
            return None
        name, password = self.wifi
        return make_wifi_data(name, password or None, "WPA" if password else "nopass")


def table_address(host: str, port: int, scheme: str = "http") -> str:
    """Where a server that listens on `host` can be reached now."""
    if host in _EVERY_INTERFACE:
        host = _network_address()
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def lasting_networks(
    computer: Computer, address: str, home_wifi: tuple[str, str] | None = None
) -> list[Network]:
    """The addresses that stay the same. `address` is where the table can be reached today."""
    today = urlsplit(address)
    home = Network(
        f"http://{socket.gethostname().partition('.')[0].lower()}.local:{today.port}",
        home_wifi,
        address_today=None if today.hostname in (HOTSPOT_ADDRESS, "127.0.0.1") else address,
    )
    if hotspot := computer.hotspot():
        return [home, Network(f"http://{HOTSPOT_ADDRESS}:{today.port}", hotspot, is_hotspot=True)]
    return [home]


def _network_address() -> str:
    """Asked afresh each time, since a Pi may join a network, or start its hotspot, after it has booted."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    return next((ip for ip in found if not ip.startswith(("127.", "169.254."))), "127.0.0.1")
