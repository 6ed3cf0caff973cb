"""The address of an MJPEG or RTSP stream."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import SplitResult, urlsplit

from hardware.errors import DeviceError
from hardware.lan import local_address

_SCHEMES = ("http", "rtsp")


@dataclass(frozen=True, repr=False)
class StreamAddress:
    parts: SplitResult

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            parts = urlsplit(text)
            usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or ":" in (parts.hostname or "") or not text.isprintable() or " " in text:
            raise DeviceError(
                "That is not a stream's address. It should look like http://192.168.1.30:8080/video "
                "or rtsp://192.168.1.30/stream."
            )
        return cls(parts)

    def __str__(self) -> str:
        """Safe to show. A password may be in any other part."""
        return f"{self.parts.scheme}://{self.parts.netloc.rpartition('@')[2]}"

    def resolved(self) -> SplitResult | None:
        """With the host as a number, so that it is not looked up again. Raises unless it is local."""
        if (number := local_address(self.parts.hostname or "")) is None:
            return None
        login, at, _ = self.parts.netloc.rpartition("@")
        port = f":{self.parts.port}" if self.parts.port else ""
        return self.parts._replace(netloc=f"{login}{at}{number}{port}")
