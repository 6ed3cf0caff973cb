"""What the owner has told us about their strip."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from companion.games.commands import SeatNumber
from companion.games.model import Versioned

Owner = SeatNumber | Literal["track", "nobody"]
"""Whom a part of the strip lies in front of."""

Output = Literal["none", "spi", "wled"]
Order = Literal["GRB", "RGB", "BRG", "RBG", "GBR", "BGR", "GRBW", "RGBW"]


def _bare(address: object) -> object:
    """People paste the address of WLED's own page."""
    return re.sub(r"(?i)^https?://|/.*", "", address.strip()) if isinstance(address, str) else address


Host = Annotated[
    str, StringConstraints(max_length=80, pattern=r"^([\w.-]+(:\d{1,5})?)?$"), BeforeValidator(_bare)
]


class StripSettings(Versioned):
    output: Output = "none"
    wled_host: Host = ""
    """A name or IPv4 address, with a port if it is not WLED's own."""
    length: int = Field(default=60, ge=8, le=1000)
    order: Order = "GRB"
    backwards: bool = False
    brightness: int = Field(default=40, ge=1, le=100)
    """Per cent."""
    milliamps: int = Field(default=1000, ge=100, le=30_000)
    seatings: Mapping[int, tuple[Owner, ...]] = {}
    """For each number of seats that has been mapped, the owners of equal parts, from the plug onwards."""
