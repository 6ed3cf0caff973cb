"""The host's pages for backups, and for deciding what to do about damage."""

from web.backups.routes import blueprint

__all__ = ["blueprint"]
