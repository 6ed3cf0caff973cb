"""Cameras, LED strips, buttons and the Pi itself. Knows frames, pixels and presses, and no game."""
