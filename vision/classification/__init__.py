"""Decides each detection's kind and face, and whether that is sure."""
