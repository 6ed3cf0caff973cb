"""The pages of Space Base and its Terra Proxima expansion."""

from web.games.space_base import adjusting, coaching, explaining, library, sheets, shopping
from web.games.space_base.site import pages

__all__ = ["adjusting", "coaching", "explaining", "library", "pages", "sheets", "shopping"]
