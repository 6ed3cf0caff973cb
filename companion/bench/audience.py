"""Seven phones and a table screen, noting when each update reaches them."""

from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from itertools import islice
from threading import Condition, Thread
from time import monotonic

from companion.bench.phone import Phone
from companion.bench.stage import SEATS


@dataclass
class PageProgress:
    shown: tuple[int, int] = (0, 0)
    """The game, and the last entry of its log."""
    drawn_at: float = 0
    received: int = 0
    """Bytes, since the page was opened."""


class Audience:
    def __init__(self, link: str) -> None:
        self._phones = [Phone(link) for _ in range(SEATS + 1)]
        self._arrived = Condition()
        self._game = 0
        self.pages = [PageProgress() for _ in self._phones]
        """The table screen is last."""

    def follow(self, game: int, updates_between_drops: int | None = None) -> None:
        """Watch this game and leave the one before. Each phone can drop its stream every so often."""
        self._game = game
        for number, phone in enumerate(self._phones):
            if number < SEATS:
                phone.post("/seats", seat=number, take=True)
            Thread(target=self._watch, args=(number, game, updates_between_drops), daemon=True).start()

    def leave(self) -> None:
        self._game = 0

    def all_have(self, entry: int) -> float:
        """Wait until every page shows the entry, and say when the last of them got it."""
        wanted = self._game, entry
        with self._arrived:
            if not self._arrived.wait_for(lambda: all(page.shown >= wanted for page in self.pages), 60):
                raise TimeoutError("A page was not brought up to date.")
            return max(page.drawn_at for page in self.pages)

    def report_shown(self, entry: int) -> None:
        """Tell the table that the instructions have been seen, as a page's script does."""
        for number, phone in enumerate(self._phones):
            phone.post("/shown", game=self._game, entry=entry, seats=[number if number < SEATS else None])

    def _watch(self, number: int, game: int, updates: int | None) -> None:
        name, page = "phone" if number < SEATS else "screen", self.pages[number]
        with suppress(OSError, HTTPException):  # the table has closed
            while self._game == game:
                for event in islice(self._phones[number].events(name, game), updates):
                    page.received += event.size
                    if event.entry and (game, event.entry) > page.shown:
                        with self._arrived:
                            page.shown, page.drawn_at = (game, event.entry), monotonic()
                            self._arrived.notify_all()
