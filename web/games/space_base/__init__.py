"""The pages of Space Base and its Terra Proxima expansion."""

from web.games.space_base import adjusting, explaining, library, sheets, shopping
from web.games.space_base.coach import routes as coach
from web.games.space_base.site import pages

__all__ = ["adjusting", "coach", "explaining", "library", "pages", "sheets", "shopping"]
