"""Fits Space Base's evaluation by self-play."""
