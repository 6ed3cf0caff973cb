"""What The Great Expanse adds to Exoplanets. The base game's own rules and scoring stay with the players."""

from companion.games.great_expanse.rules import GreatExpanse

__all__ = ["GreatExpanse"]
