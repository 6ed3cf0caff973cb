"""What a game is made of: its set-up, state and commands, and the words for them."""
