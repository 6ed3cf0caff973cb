"""ExoBase, a solo game. The player states each card's figures when it is first used."""

from companion.games.exobase.rules import ExoBase

__all__ = ["ExoBase"]
