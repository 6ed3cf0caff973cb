"""How two dice fall."""

from itertools import combinations_with_replacement, product

from companion.games.space_base.cards.card import SECTORS

FACES = range(1, 7)
THROWS = tuple(product(FACES, repeat=2))
ROLLS = {
    (low, high): (1 if low == high else 2) / len(THROWS)
    for low, high in combinations_with_replacement(FACES, 2)
}
"""Each distinct roll, with its probability."""
CHANCES = {sector: sum(sector in (*dice, sum(dice)) for dice in THROWS) / len(THROWS) for sector in SECTORS}
"""That a roll offers a sector, by a die or by the sum."""
