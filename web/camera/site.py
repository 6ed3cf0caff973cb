"""The second port, which opens when a phone is first chosen as the camera."""

import logging
from contextlib import ExitStack, suppress
from pathlib import Path
from socket import socket
from threading import Lock

from companion.devices.camera import CameraController
from companion.devices.networks import table_address
from companion.games.messages import RefusalError
from companion.table.storage.codes import CodeStore
from web.camera.app import create_camera_app
from web.camera.certificate import ensure_certificate
from web.server import listen, serving

log = logging.getLogger(__name__)

USUAL_PORT = 8443


class CameraSite:
    def __init__(
        self, camera: CameraController, codes: CodeStore, certificate: Path, host: str, port: int
    ) -> None:
        """If `port` is 0 or taken, any free one is used."""
        self._camera = camera
        self._codes = codes
        self._certificate = certificate
        self._host = host
        self._wanted_port = port
        self._port: int | None = None
        self._lock = Lock()
        self._parts = ExitStack()

    def pairing_link(self) -> str | None:
        """`None` unless the camera is a phone. Raises `RefusalError` if the port cannot be opened."""
        if (token := self._token()) is None:
            return None
        return f"{table_address(self._host, self._open(), 'https')}/camera/{token}"

    def follow_settings(self) -> None:
        """A phone that was paired before a restart then finds its way back."""
        try:
            self.pairing_link()
        except RefusalError as error:
            log.warning("%s", error)

    def close(self) -> None:
        self._parts.close()

    def _token(self) -> str | None:
        return (
            self._codes.current.stamp(f"camera {self._codes.current.host}")
            if self._camera.source.is_phone
            else None
        )

    def _open(self) -> int:
        with self._lock:
            if self._port is None:
                certificate = ensure_certificate(self._certificate)
                listener = self._parts.enter_context(self._listen())
                app = create_camera_app(self._camera.phone, self._token)
                self._parts.enter_context(serving(app, listener, certificate))
                self._port = int(listener.getsockname()[1])
            return self._port

    def _listen(self) -> socket:
        with suppress(RefusalError):
            return listen(self._host, self._wanted_port)
        return listen(self._host, 0)
