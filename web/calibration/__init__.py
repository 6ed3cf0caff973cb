"""The guided pages on which the host teaches the reader the table's tray and dice."""

from companion.games.messages import say
from web.calibration.routes import blueprint
from web.services import Link

link = Link("calibration.overview", say("Teach it your dice"), "dice")

__all__ = ["blueprint", "link"]
