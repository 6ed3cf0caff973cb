"""The dice on the players' pages: doubts, corrections, and the seats' zones."""

from web.dice.routes import blueprint
from web.dice.sheets import SHEETS

__all__ = ["SHEETS", "blueprint"]
