"""Trains the networks and fits the classifiers in `models`. No user installs this package."""
