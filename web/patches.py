"""A page as its difference from the one last sent, so that only the regions that changed travel.

The page is cut at every `<`. A patch is a list of steps, also joined by `<`: `=FIRST,COUNT` copies a run
of the old pieces, and `+TEXT` is a new one. live.js applies it.
"""

from itertools import compress, count
from operator import ne

_LONGEST_RUN = 64
"""Comparing a run copies it first, and most are short."""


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
        done = in_step = 0
        while done < len(new):
            piece = new[done]
            # Most pieces occur many times, and the one in the same place starts the longest run.
            first = in_step if in_step < len(old) and old[in_step] == piece else places.get(piece)
            if first is None:
                steps.append(f"+{piece}")
                done, in_step = done + 1, in_step + 1
            else:
                length = _common_length(old, first, new, done)
                steps.append(f"={first},{length}")
                done, in_step = done + length, first + length
        self._pieces = new
        return " ".join("<".join(steps).split())


def _common_length(old: list[str], first: int, new: list[str], start: int) -> int:
    most = min(len(old) - first, len(new) - start, _LONGEST_RUN)
    return next(compress(count(), map(ne, old[first : first + most], new[start : start + most])), most)
