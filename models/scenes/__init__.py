"""Draws dice, for training, tests and the demo. Needs no PyTorch."""
