"""Each game's pages, by the id of its rules."""

from web.games import exobase, great_expanse, space_base
from web.games.pages import GamePages

_PAGES: tuple[GamePages, ...] = (space_base.pages, exobase.pages, great_expanse.pages)

PAGES = {pages.rules.id: pages for pages in _PAGES}
