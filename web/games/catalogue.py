"""Each game's pages, by the id of its rules."""

from web.games.pages import GamePages

_PAGES: tuple[GamePages, ...] = ()

PAGES = {pages.rules.id: pages for pages in _PAGES}
