"""The coach's one line on the phone and on the table screen."""

from web.games.pages import Viewpoint
from web.regions import Region


def phone_line(at: Viewpoint) -> Region | None:
    return None


def screen_line(at: Viewpoint) -> Region | None:
    return None
