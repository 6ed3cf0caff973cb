"""Seven phones and a table screen, noting when each view reaches them."""

from contextlib import suppress
from http.client import HTTPException
from itertools import islice
from threading import Condition, Thread
from time import monotonic

from companion.bench.phone import Phone
from companion.bench.stage import SEATS


class Audience:
    def __init__(self, link: str) -> None:
        self._phones = [Phone(link) for _ in range(SEATS + 1)]
        self._arrived = Condition()
        self._latest = [(0, 0, 0.0)] * len(self._phones)
        self._game = 0

    def follow(self, game: int, views_between_drops: int | None = None) -> None:
        """Watch this game and leave the one before. Each phone can drop its stream every so often."""
        self._game = game
        for number, phone in enumerate(self._phones):
            if number < SEATS:
                phone.post("/seats", seat=number, take=True)
            Thread(target=self._watch, args=(number, game, views_between_drops), daemon=True).start()

    def leave(self) -> None:
        self._game = 0

    def all_have(self, entry: int) -> float:
        """Wait until every page shows the entry, and say when the last of them got it."""
        with self._arrived:
            if not self._arrived.wait_for(lambda: min(self._latest)[:2] >= (self._game, entry), 60):
                raise TimeoutError("A page was not brought up to date.")
            return max(when for _, _, when in self._latest)

    def _watch(self, number: int, game: int, views: int | None) -> None:
        page = "phone" if number < SEATS else "screen"
        with suppress(OSError, HTTPException):  # the table has closed
            while self._game == game:
                for entry in islice(self._phones[number].views(page, game), views):
                    with self._arrived:
                        if (game, entry) > self._latest[number][:2]:
                            self._latest[number] = (game, entry, monotonic())
                            self._arrived.notify_all()
