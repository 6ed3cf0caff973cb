from web.games.space_base import library  # noqa: F401
