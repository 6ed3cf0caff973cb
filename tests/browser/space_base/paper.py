"""A board kept on paper, by somebody who has only the words on a phone and the faces of their cards."""

import re
from itertools import product

from companion.games.pieces import COUNTER, Piece
from companion.games.space_base.model import words
from companion.games.space_base.model.dice import supply
from companion.games.space_base.model.fleet import Spot

_STEPS = {}


def _step(pattern):
    def register(method):
        _STEPS[re.compile(pattern)] = method
        return method

    return register


class PaperBoard:
    """`middle` holds the marker and the patrol tokens, which all the boards share."""

    def __init__(self, pieces, middle, box):
        self.pieces, self.middle, self._cards = dict(pieces), middle, box.cards
        self._dice = {str(words.die(die)): die for die in supply(box.rules)}

    def follow(self, counters, steps):
        for name, amount in counters.items():
            self.pieces[Piece(COUNTER, name)] = amount
        for text in steps:
            matches = (
                (method, found) for pattern, method in _STEPS.items() if (found := pattern.fullmatch(text))
            )
            method, found = next(matches, (None, None))
            assert method, f"nobody would know what to do about {text!r}"
            method(self, *found.groups())

    def buy(self, command):
        """What a player does unasked, having just paid for it."""
        if command["type"] == "buy":
            card = command["pick"]["card"]
            self._station(card, command["pick"]["sector"] or self._cards[card].sector)
        elif command["type"] == "buy-die":
            piece = Piece("die", f"{command['die']['kind']}:{command['die']['face']}")
            self.pieces[piece] = self.pieces.get(piece, 0) + 1
        else:
            self._move_cube(f"slot {command['cost']}", str(command["number"]))

    def _put(self, kind, name, placement):
        self.pieces.pop(Piece(kind, str(name)), None)
        if placement:
            self.pieces[Piece(kind, str(name))] = placement

    def _held(self):
        return {name: at for (kind, name), at in self.pieces.items() if kind == "card"}

    def _station(self, card, sector):
        for other, at in self._held().items():
            if at == sector:
                self._put("card", other, -sector)
        self._put("card", card, sector)

    def _on_the_board(self, description):
        """Several ships may look alike once deployed."""
        return [
            card
            for card, at in self._held().items()
            if str(words.held(self._cards[card], Spot(abs(at), at < 0))) == description
        ]

    def _named(self, name, sector):
        """On the board if it is there, and otherwise from the shipyard."""
        pools = (self._held(), self._cards)
        alike = (card for pool in pools for card in pool if str(words.card(self._cards[card])) == name)
        return next(iter(self._on_the_board(name)), None) or next(
            card for card in alike if self._cards[card].sector in (sector, None)
        )

    @_step(r"Move the neuromycelia marker to space (\d+)")
    def _marker(self, space):
        self.middle[Piece("marker", "neuromycelia")] = int(space)

    @_step(r"Put a patrol token on level (\d), card (\d)")
    @_step(r"Level (\d) has (\d) patrol tokens?")
    def _patrol(self, level, count):
        self.middle[Piece("patrol", level)] = int(count)
        if count == "0":
            del self.middle[Piece("patrol", level)]

    @_step(r"Deploy the ship in (\d+), and lay a level (\d) card face down")
    def _overrun(self, sector, level):
        for card, at in self._held().items():
            if at == int(sector):
                self._put("card", card, -at)
        self._put("face-down", sector, int(level))

    @_step(r"Lay a level (\d) card face down in (\d+)")
    def _lay(self, level, sector):
        self._put("face-down", sector, int(level))

    @_step(r"Take the face-down card out of (\d+)")
    def _clear(self, sector):
        self._put("face-down", sector, None)

    @_step(r"(Station|Deploy) (.+) in (\d+)")
    def _place(self, verb, name, sector):
        self._put("card", self._named(name, int(sector)), int(sector) * (1 if verb == "Station" else -1))

    @_step(r"Deploy (the starting ship of sector (\d+))")
    def _deploy(self, name, sector):
        self._place("Deploy", name, sector)

    @_step(r"Turn over (.+), and station it")
    def _turn_over(self, description):
        for card in self._on_the_board(description)[-1:]:
            if (sector := -self._held()[card]) not in self._held().values():  # or it was done last time
                self._put("card", card, sector)

    @_step(r"(\d+) charges? on (.+)")
    @_step(r"Take the charges? off ()(.+)")
    def _charges(self, count, description):
        for card in self._on_the_board(description)[:1]:
            self._put("charge", card, int(count or 0))

    @_step(r"Have on your console: (\d+) × (.+)")
    def _greens(self, count, die):
        self._put("green", self._dice[die].face, int(count))

    @_step(r"(Put|Take) a green die \((.+)\) (?:on|off) your console")
    def _green(self, verb, arrow):
        self._greens(verb == "Put", f"green die: {arrow}")

    @_step(r"(Have in your Plutonium|Give back): (\d+) × (.+)")
    def _plutonium(self, verb, count, die):
        self._put("die", ":".join(self._dice[die]), int(count) * (verb != "Give back"))

    @_step(r"Move a forecast cube from (.+) to (.+)")
    @_step(r"Put a forecast cube on ()(.+)")
    @_step(r"Take the forecast cube off (.+)()")
    def _move_cube(self, source, target):
        for (place, there), kind in product(((source, 0), (target, 1)), ("slot", "forecast")):
            if place and place.startswith("slot") == (kind == "slot"):
                self._put(kind, place.split()[-1], there)

    @_step(r"Take (.+) (?:out of \d+|off your console)")
    def _remove(self, description):
        for card in self._on_the_board(description)[:1]:
            self._put("card", card, None)
