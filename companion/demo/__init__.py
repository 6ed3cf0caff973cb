"""A practice game with bots, a rendered tray and the real reader."""
