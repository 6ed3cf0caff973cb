"""What each command does to a game."""
