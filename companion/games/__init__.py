"""Pure rules, one package a game, behind the interface in `rules`. No I/O, clock or randomness."""
