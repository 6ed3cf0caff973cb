"""Space Base, with The Mysteries of Terra Proxima."""

from companion.games.space_base.rules import SpaceBase

__all__ = ["SpaceBase"]
