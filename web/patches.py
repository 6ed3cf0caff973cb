"""A page as its difference from the one last sent, so that only the regions that changed travel.

Each line of a patch is `=FIRST,COUNT` for a run of the old lines, or `+` and a new line.
"""

_SHORTEST_COPY = 8


class Patcher:
    def __init__(self) -> None:
        self._lines: list[str] = []

    def patch(self, page: str) -> str | None:
        """`None` if nothing has changed. The first patch is the whole page."""
        old, new = self._lines, list(filter(None, map(str.strip, page.replace("\r", "").split("\n"))))
        if new == old:
            return None
        places = {line: place for place, line in enumerate(old)}
        steps: list[str] = []
        done = 0
        while done < len(new):
            first = places.get(new[done], len(old))
            count = _common_length(old, first, new, done)
            copied = count > 1 or (count and len(new[done]) >= _SHORTEST_COPY)
            steps.append(f"={first},{count}" if copied else f"+{new[done]}")
            done += max(count, 1)
        self._lines = new
        return "\n".join(steps)


def _common_length(old: list[str], first: int, new: list[str], start: int) -> int:
    for count, (before, after) in enumerate(zip(old[first:], new[start:], strict=False)):
        if before != after:
            return count
    return min(len(old) - first, len(new) - start)
