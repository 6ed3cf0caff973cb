"""A page as its difference from the one last sent, so that only the regions that changed travel.

The page is cut at every `<`. A patch is a list of steps, also joined by `<`: `=FIRST,COUNT` copies a run
of the old pieces, and `+TEXT` is a new one. live.js applies it.
"""

from itertools import compress, count
from operator import ne

_SHORTEST_COPY = 8


class Patcher:
    def __init__(self) -> None:
        self._pieces: list[str] = []

    def patch(self, page: str) -> str | None:
        """`None` if nothing has changed. The first patch is the whole page. It is one line."""
        old, new = self._pieces, page.split("<")
        if new == old:
            return None
        places = dict(zip(old, count()))
        steps: list[str] = []
        done = 0
        while done < len(new):
            piece = new[done]
            if len(piece) < _SHORTEST_COPY or (first := places.get(piece)) is None:
                steps.append(f"+{piece}")
                done += 1
            else:
                length = _common_length(old, first, new, done)
                steps.append(f"={first},{length}")
                done += length
        self._pieces = new
        return " ".join("<".join(steps).split())


def _common_length(old: list[str], first: int, new: list[str], start: int) -> int:
    if old[first + 1 : first + 2] != new[start + 1 : start + 2]:  # as it mostly is, and this is quicker
        return 1
    differs = map(ne, old[first:], new[start:])
    return next(compress(count(), differs), min(len(old) - first, len(new) - start))
