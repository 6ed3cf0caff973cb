"""Throws into rolls, and the questions about doubtful dice."""
