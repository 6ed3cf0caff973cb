"""A sheet's viewpoint, in Space Base's own types."""

from dataclasses import replace
from typing import NamedTuple

from flask import abort

from companion.games.messages import RefusalError, say
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card
from companion.games.space_base.play.context import RulesContext
from web.games.pages import Viewpoint


def shopper(at: Viewpoint) -> Viewpoint:
    """A seat's shop stays in its own turn, though the next player has thrown."""
    open_turn = None if at.seat is None or at.past else at.game.open_turn(at.seat)
    return replace(at, game=open_turn) if open_turn else at


def context_of(at: Viewpoint) -> RulesContext:
    assert isinstance(at.game.rules, SpaceBase)
    return at.game.rules.context(at.game.state)


class Seated(NamedTuple):
    """The first two arguments of the functions in `views`."""

    game: RulesContext
    seat: int

    @classmethod
    def of(cls, at: Viewpoint) -> "Seated":
        if at.seat is None:
            abort(404)
        return cls(context_of(at), at.seat)

    def card(self, card_id: str) -> Card:
        """Also one that was bought as unknown."""
        defined = {card.id: card for card in self.game.state.cards}
        if card := defined.get(card_id) or self.game.in_play.get(card_id):
            return card
        raise RefusalError(say("There is no such card."))
