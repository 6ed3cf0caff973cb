from types import SimpleNamespace

import pytest

from hardware import addresses
from hardware.addresses import local_name, own_addresses

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
eth0\t00000000\t0105000A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
"""
MACOS = """Internet:
Destination        Gateway            Flags        Netif Expire
default            link#21            UCSg         utun4
default            192.168.1.1        UGScIg         en0
10.0.5/24          link#7             UCS            en5      !
"""
WINDOWS = """Rutas activas:
Destino de red        Máscara de red   Puerta de enlace   Interfaz  Métrica
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35
         10.0.5.0    255.255.255.0      En vínculo          10.0.5.2    281
"""


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(*named):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24) for ip in ips])
            for name, *ips in named
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    addresses._routers_from_netstat.cache_clear()
    return plug_in


@pytest.mark.parametrize(
    ("routes", "virtual", "vpn"),
    [
        (LINUX, "docker0", "tun0"),
        (MACOS, "bridge100", "utun4"),
        (WINDOWS, "Hyper-V Virtual Ethernet Adapter", "WireGuard Tunnel"),
    ],
    ids=["linux", "macos", "windows"],
)
def test_the_default_routes_address_comes_first_and_the_rest_are_offered(
    adapters, monkeypatch, tmp_path, routes, virtual, vpn
):
    monkeypatch.setattr(addresses, "_LINUX_ROUTES", tmp_path / "route")
    if routes is LINUX:
        (tmp_path / "route").write_text(routes)
    else:
        monkeypatch.setattr(addresses, "output_of", lambda *command: routes)
    adapters(
        ("lo", "127.0.0.1", "10.255.255.254"),
        (virtual, "172.17.0.1"),
        (vpn, "10.8.0.2"),
        ("eth0", "10.0.5.2", "169.254.3.3"),
        ("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    )
    best, second, *rest = own_addresses()
    assert (best, second, sorted(rest)) == ("192.168.1.20", "10.0.5.2", ["10.8.0.2", "172.17.0.1"])


def test_a_hotspot_has_no_route_and_still_comes_before_dockers_bridge(adapters, monkeypatch):
    monkeypatch.setattr(addresses, "_default_routers", lambda *held: [])
    adapters(("docker0", "172.17.0.1"), ("wlan0", "10.42.0.1"))
    assert own_addresses()[0] == "10.42.0.1"


@pytest.mark.parametrize(("system", "name"), [("darwin", "my-macbook.local"), ("linux", "dhcp-17.local")])
def test_a_macs_local_name_is_not_its_host_name(monkeypatch, system, name):
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr("socket.gethostname", lambda: "dhcp-17.example.org")
    monkeypatch.setattr(addresses, "output_of", lambda *command: "LocalHostName" in command and "My-MacBook")
    assert local_name() == name
