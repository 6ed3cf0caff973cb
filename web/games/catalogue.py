"""Each game's pages, by the id of its rules."""

from web.games import space_base
from web.games.pages import GamePages

_PAGES: tuple[GamePages, ...] = (space_base.pages,)

PAGES = {pages.rules.id: pages for pages in _PAGES}
