"""This computer's addresses and name on the local network."""

import re
import socket
import sys
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import ifaddr

from hardware.computer import output_of

_LINUX_ROUTES = Path("/proc/net/route")
_LINUX_DEFAULT = re.compile(r"^\S+\s+0{8}\s+(\w{8})(?:\s+\w+){4}\s+0{8}\s", re.MULTILINE)
_NETSTAT_DEFAULT = re.compile(r"^\s*(?:default|0\.0\.0\.0\s+0\.0\.0\.0)\s+(\d+(?:\.\d+){3})\s", re.MULTILINE)
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]|podman|ppp|tap|u?tun|virbr|vmnet|wg|zt)"
    r"|docker|hyper-v virt|tailscale|tunnel|vbox|veth|virtualbox|vmware|vpn|zerotier",
    re.IGNORECASE,
)


def own_addresses() -> list[str]:
    """Where other devices may reach this computer, likeliest first.

    Asked afresh each time, since a Pi may join a network, or start its hotspot, after it has booted.
    """
    is_virtual: dict[IPv4Interface, bool] = {}
    for adapter in ifaddr.get_adapters():
        held = [IPv4Interface((ip.ip, ip.network_prefix)) for ip in adapter.ips if isinstance(ip.ip, str)]
        if not any(each.is_loopback for each in held):  # WSL gives the loopback adapter a second address
            named_so = bool(_VIRTUAL.search(adapter.nice_name))
            is_virtual |= {each: named_so for each in held if not each.is_link_local}
    routers = _default_routers(*is_virtual) if len(is_virtual) > 1 else []

    def rank(address: IPv4Interface) -> tuple[bool, int]:
        """A VPN may hold the default route, and phones still come by the Wi-Fi."""
        routes = (place for place, router in enumerate(routers) if router in address.network)
        return is_virtual[address], next(routes, len(routers))

    return [str(address.ip) for address in sorted(is_virtual, key=rank)]


def local_name() -> str:
    """What the computer answers to by multicast DNS. On a Mac that is not its host name."""
    named = output_of("scutil", "--get", "LocalHostName") if sys.platform == "darwin" else None
    return f"{named or socket.gethostname().partition('.')[0]}.local".lower()


def _default_routers(*addresses: IPv4Interface) -> list[IPv4Address]:
    if not _LINUX_ROUTES.exists():
        return _routers_from_netstat(*addresses)
    found = _LINUX_DEFAULT.findall(_LINUX_ROUTES.read_text())
    return [IPv4Address(socket.ntohl(int(router, 16))) for router in found]


@lru_cache(maxsize=1)
def _routers_from_netstat(*addresses: IPv4Interface) -> list[IPv4Address]:
    """On macOS and Windows. It is asked again only when the addresses have changed."""
    return [IPv4Address(router) for router in _NETSTAT_DEFAULT.findall(output_of("netstat", "-rn") or "")]
