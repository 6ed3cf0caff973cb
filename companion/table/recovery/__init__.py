"""Backups and restores, and opening a data folder that may be damaged."""
