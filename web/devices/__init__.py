"""The host's pages for the camera, the strip and the buttons, the check-up and what can be printed."""

from companion.games.messages import say
from web.services import Link

LINKS = (
    Link("cameras.index", say("Camera"), "camera"),
    Link("strip.index", say("LED strip"), "light"),
    Link("devices.buttons", say("Buttons"), "button"),
    Link("devices.card", say("Printable card"), "qr"),
    Link("devices.mat", say("Tray mat"), "dice"),
    Link("devices.doctor", say("Check-up"), "pulse"),
)
PI_LINKS = (Link("devices.power", say("Shut down"), "power"),)
