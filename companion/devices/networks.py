"""How phones reach the table, at addresses that stay the same."""

import socket
from urllib.parse import urlsplit

from hardware.board import HOTSPOT_ADDRESS, Board
from web.devices.card import Network


def lasting_networks(board: Board, address: str, home_wifi: tuple[str, str] | None = None) -> list[Network]:
    """`address` is where the table can be reached today."""
    today = urlsplit(address)
    home = Network(
        f"http://{socket.gethostname().partition('.')[0].lower()}.local:{today.port}",
        home_wifi,
        address_today=None if today.hostname in (HOTSPOT_ADDRESS, "127.0.0.1") else address,
    )
    if hotspot := board.hotspot():
        return [home, Network(f"http://{HOTSPOT_ADDRESS}:{today.port}", hotspot, is_hotspot=True)]
    return [home]
