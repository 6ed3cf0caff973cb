"""Finds what may be dice in a picture, and looks closely at each top face."""
