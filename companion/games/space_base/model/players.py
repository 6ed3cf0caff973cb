"""Who plays a seat."""

from typing import Literal

Strength = Literal["simple", "steady", "expert"]
Player = Literal["person", "nobody"] | Strength
"""`nobody` is a seat whose player has left the game."""
