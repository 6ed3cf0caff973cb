"""A whole table in the test's own process, where a game can be set up without a tap."""

from contextlib import contextmanager
from dataclasses import dataclass

from companion.app import running_table
from companion.table.commands import Actor, Dismiss
from companion.table.seating import hand_over
from hardware.cameras import CameraSource
from models.scenes.tray import TrayRenderer, scatter
from tests.browser.pages import INSECURE_HOST
from vision.images import encode
from web.services import Services

HOST = Actor("Host")


@dataclass
class LiveTable:
    services: Services

    def __post_init__(self):
        self.table, self.url, codes = self.services.table, self.services.address(), self.services.codes
        self.join_url, self.host_url = (f"{self.url}/join/{code}" for code in (codes.join, codes.host))

    @property
    def game(self):
        return self.table.snapshot.game

    def play(self, command):
        self.keep_up()
        self.table.submit(command, HOST)

    def keep_up(self):
        """The players have moved all that they were told to."""
        for seat in self.game.board_seats:
            self.table.mark_shown(self.game.id, seat, self.game.recent[0].id)
            if self.game.instructions(seat).lasting:
                self.table.submit(Dismiss(seat=seat, entry=self.game.recent[0].id), HOST)

    def seat(self, page, *seats):
        """Give a joined page these seats and no others."""
        for seat in range(len(self.game.rules.names)):
            hand_over(self.table.documents, self.game, seat, None)
        for seat in seats:
            assert page.request.post(f"{self.url}/seats", data={"seat": seat, "take": True}).ok


@contextmanager
def live_table(folder, camera="none"):
    with running_table(folder, "127.0.0.1", 0, CameraSource.parse(str(camera)), [INSECURE_HOST]) as running:
        running.services.table.database.rows("PRAGMA synchronous = OFF")
        yield LiveTable(running.services)


class FolderCamera:
    """Each throw is a rendered photo, in a folder that a table watches."""

    def __init__(self, folder):
        self.folder, self._tray, self._throws = folder, TrayRenderer(), 0
        folder.mkdir()

    def throw(self, kind, *faces):
        self._throws += 1
        dice = scatter([(kind, str(face)) for face in faces], seed=self._throws)
        partial = self.folder.with_name("partial")
        partial.write_bytes(encode(self._tray.draw(dice), ".png"))
        partial.replace(self.folder / f"{self._throws}.png")
