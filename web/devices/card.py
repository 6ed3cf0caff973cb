"""The card for a Pi with no screen: one page that needs nothing else, with codes that stay valid."""

from collections.abc import Callable, Sequence

from jinja2 import Environment, PackageLoader

from companion.devices.networks import Network
from companion.table.storage.codes import Codes
from web.markup import qr_code


def render_card(
    networks: Sequence[Network], codes: Codes, language: str = "en", gettext: Callable[[str], str] = str
) -> str:
    template = Environment(loader=PackageLoader("web.devices"), autoescape=True).get_template(
        "devices/card.html"
    )
    return template.render(networks=networks, codes=codes, language=language, qr_code=qr_code, _=gettext)
