"""Stand-ins for players, decks and dice."""
