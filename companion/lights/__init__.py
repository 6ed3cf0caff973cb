"""A game's cues, drawn as the pixels of an LED strip."""

from companion.lights.colours import Pixel, Pixels, to_css
from companion.lights.render import Scene, render
from companion.lights.settings import StripSettings
from companion.lights.show import Lights

__all__ = ["Lights", "Pixel", "Pixels", "Scene", "StripSettings", "render", "to_css"]
