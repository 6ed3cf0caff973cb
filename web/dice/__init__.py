"""The dice on the players' pages: doubts, corrections, and the seats' zones."""
