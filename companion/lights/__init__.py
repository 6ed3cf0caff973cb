"""A game's cues, drawn as the pixels of an LED strip."""
