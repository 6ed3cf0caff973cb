"""Checks on other systems. Each has a command in `.ci`, and none is part of `make test`."""
