"""The ways in which one console can take one roll."""
