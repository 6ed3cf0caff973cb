"""A folder of pages for each game."""
