"""How phones reach the table."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from segno.helpers import make_wifi_data

from hardware.addresses import local_name, own_addresses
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
    return table_addresses(host, port, scheme)[0]


def table_addresses(host: str, port: int, scheme: str = "http") -> list[str]:
    """All of them, likeliest first."""
    hosts = (own_addresses() or ["127.0.0.1"]) if host in _EVERY_INTERFACE else [host]
    return [f"{scheme}://[{each}]:{port}" if ":" in each else f"{scheme}://{each}:{port}" for each in hosts]


def loopback_address(host: str, port: int) -> str:
    """For this computer's own browser. It outlasts a change of network, and no firewall is in the way."""
    return table_address("localhost" if host in _EVERY_INTERFACE else host, port)


def lasting_networks(
    computer: Computer, address: str, home_wifi: tuple[str, str] | None = None
) -> list[Network]:
    """The addresses that stay the same. `address` is where the table can be reached today."""
    today = urlsplit(address)
    home = Network(
        f"http://{local_name()}:{today.port}",
        home_wifi,
        address_today=None if today.hostname in (HOTSPOT_ADDRESS, "127.0.0.1") else address,
    )
    if hotspot := computer.hotspot():
        return [home, Network(f"http://{HOTSPOT_ADDRESS}:{today.port}", hotspot, is_hotspot=True)]
    return [home]
