"""What the evaluation tells the players: their chances, what to buy, and the story of a game."""
