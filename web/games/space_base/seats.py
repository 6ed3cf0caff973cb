"""A sheet's viewpoint, in Space Base's own types."""

from dataclasses import dataclass

from flask import abort

from companion.games.messages import RefusalError, say
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card
from companion.games.space_base.state import SpaceBaseState
from companion.games.space_base.views.types import SeatView
from web.games.pages import Viewpoint


@dataclass(frozen=True)
class Seated:
    rules: SpaceBase
    state: SpaceBaseState
    seat: int
    me: SeatView

    @classmethod
    def of(cls, at: Viewpoint) -> "Seated":
        if at.seat is None:
            abort(404)
        assert isinstance(at.game.rules, SpaceBase)
        return cls(at.game.rules, at.game.state, at.seat, at.view.me)

    def card(self, card_id: str) -> Card:
        """Also one that was bought as unknown."""
        defined = {card.id: card for card in self.state.cards}
        if card := defined.get(card_id) or self.rules.cards(self.state).get(card_id):
            return card
        raise RefusalError(say("There is no such card."))
