"""Past games as results, and each player's record across them."""
