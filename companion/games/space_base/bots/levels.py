"""The three strengths, and a whole table of them."""

from collections.abc import Sequence
from random import Random

from companion.games.commands import Command, Roll
from companion.games.space_base.bots import throwing
from companion.games.space_base.bots.market import Dealer, Market
from companion.games.space_base.bots.policy import Policy, may_play
from companion.games.space_base.bots.simple import Simple
from companion.games.space_base.model.state import SpaceBaseState
from companion.games.space_base.play import turns
from companion.games.space_base.play.context import CardIndex, RulesContext

LEVELS = ("simple", "steady", "expert")


def policy_type(level: str) -> type[Policy]:
    if level == "simple":
        return Simple
    from companion.games.space_base.bots.expert import Expert, Steady  # only now, as they bring NumPy

    return Steady if level == "steady" else Expert


def policy(level: str, rng: Random) -> Policy:
    return policy_type(level)(rng)


class SpaceBaseBot:
    """Plays every seat, and deals and throws for them."""

    def __init__(self, card_index: CardIndex, policies: Sequence[Policy], rng: Random) -> None:
        self._card_index, self._policies = card_index, policies
        # Streams of their own, so that one seed throws the same dice whoever plays.
        self._dice, self._dealer = Random(rng.random()), Dealer(Random(rng.random()))
        self._idle: dict[int, object] = {}
        self._state: SpaceBaseState | None = None
        self._market = Market()
        self._answers: dict[int, Command | None] = {}

    def throw(self, state: SpaceBaseState) -> Sequence[Roll]:
        return throwing.throw(RulesContext(self._card_index, state), self._dice)

    def move(self, state: SpaceBaseState, seat: int) -> Command | None:
        """Never a late answer: the roller waits for the others' rewards."""
        game = RulesContext(self._card_index, state)
        if state is not self._state:
            self._state, self._answers, self._market = state, {}, self._dealer.market(game)
        if (answer := self._answer(game, seat)) or not may_play(game, seat):
            return answer
        if any(self._answer(game, other) for other in game.seats):
            return None
        return self._policies[seat].play_turn(game, seat, self._market)

    def _answer(self, game: RulesContext, seat: int) -> Command | None:
        # A seat with nothing to answer stays so until its pieces, unclaimed hits or bonus rolls change.
        situation = game.seat(seat), game.state.unclaimed, len(turns.bonus_queue(game))
        playing = game.turn.number and not game.turn.closed
        if seat not in self._answers and not (playing and self._idle.get(seat) == situation):
            self._answers[seat] = self._policies[seat].answer(game, seat, self._market)
            self._idle[seat] = situation if playing and not self._answers[seat] else None
        return self._answers.get(seat)
