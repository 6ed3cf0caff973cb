"""Trains the two networks. `python -m models.training --help` says how."""
