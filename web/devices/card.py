"""The card for a Pi with no screen: one page that needs nothing else, with codes that stay valid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader
from segno.helpers import make_wifi_data

from companion.table.storage.codes import Codes
from web.markup import qr_code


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


def render_card(
    networks: Sequence[Network], codes: Codes, language: str = "en", gettext: Callable[[str], str] = str
) -> str:
    template = Environment(loader=PackageLoader("web.devices"), autoescape=True).get_template(
        "devices/card.html"
    )
    return template.render(networks=networks, codes=codes, language=language, qr_code=qr_code, _=gettext)
