"""The pages of Space Base and its Terra Proxima expansion."""

from dataclasses import replace

from web.games.space_base import adjusting, coaching, explaining, library, sheets, shopping, site
from web.games.space_base.phone import phone
from web.games.space_base.screen import screen

pages = replace(site.pages, phone=phone, screen=screen)

__all__ = ["adjusting", "coaching", "explaining", "library", "pages", "sheets", "shopping"]
