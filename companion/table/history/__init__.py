"""A game's log, and changing its past."""
