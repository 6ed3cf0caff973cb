"""A page as named regions. Each is drawn from a small view, and again only when that view has changed.

A region places another with a slot, `<!--name-->`, which stays empty if the page has none of that name.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from functools import cache
from threading import RLock
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from web.languages import speaking

_SLOT = re.compile(r"<!--([\w-]+)-->")
_KEPT = 16


class Region(NamedTuple):
    template: str
    macro: str | None
    view: tuple[object, ...]


Regions = Mapping[str, Region]
"""By name. Pages that use one name with equal views share one drawing, so name a seat's regions after it."""


def region(template: str, macro: str, /, *view: object) -> Region:
    """What a macro draws from these values, which never change. It must read nothing else."""
    return Region(template, macro, view)


def whole(template: str) -> Region:
    """A template that gets all that a sheet does. It is drawn for each page after each change."""
    return Region(template, None, ())


class _Drawing(NamedTuple):
    region: Region
    html: str
    slots: list[str]


class Renderer:
    """Keeps the latest drawings of each name, since most views are shared by seats or come round again."""

    def __init__(self) -> None:
        self._kept: defaultdict[tuple[str, str], deque[_Drawing]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._macro = cache(get_template_attribute)
        self._lock = RLock()

    def render(self, regions: Regions, root: str, render_whole: Callable[[str], str]) -> dict[str, str]:
        """One line of HTML for the root and for each slot under it."""
        names, page = [root], {}
        with self._lock, speaking() as language:
            for name in names:
                if (wanted := regions.get(name)) is None:
                    page[name] = ""
                    continue
                if wanted.macro is None:
                    drawing = _drawing(wanted, render_whole(wanted.template))
                else:
                    drawing = self._find_or_draw(self._kept[language, name], wanted)
                page[name] = drawing.html
                names += drawing.slots
        return page

    def _find_or_draw(self, kept: deque[_Drawing], wanted: Region) -> _Drawing:
        for drawing in kept:
            if drawing.region == wanted:
                return drawing
        kept.appendleft(_drawing(wanted, self._macro(wanted.template, wanted.macro)(*wanted.view)))
        return kept[0]


def assemble(page: Mapping[str, str], root: str) -> Markup:
    """With every slot filled, as live.js does it."""
    return Markup(_SLOT.sub(lambda found: assemble(page, found[1]), page.get(root, "")))


def _drawing(source: Region, html: str) -> _Drawing:
    line = " ".join(str.split(html))
    return _Drawing(source, line, _SLOT.findall(line))
