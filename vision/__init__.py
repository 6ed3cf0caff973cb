"""Frames in, settled throws out. Knows kinds and faces, and no game."""
