"""A game in progress, as the evaluation sees it."""

from functools import cached_property

from companion.games.space_base.allocation.outlook import colonies_for
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation.holdings import Evaluator, Holding, Lineup, Timing
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.play import ending, prizes
from companion.games.space_base.play.context import RulesContext


def chances(game: RulesContext) -> tuple[float, ...]:
    """Each seat's chance of winning, if everybody plays as well as the evaluation."""
    standings = Standings.now(game)
    if winners := game.state.winners:
        odds = dict.fromkeys(winners, 1.0)
    elif not game.turn.number or len(standings.holdings) < 2:
        odds = dict.fromkeys(standings.holdings, 1.0)
    else:
        estimates = standings.lineup.prospects().chance + 1e-6
        odds = dict(zip(standings.holdings, estimates.tolist(), strict=True))
    return tuple(odds.get(seat, 0) / sum(odds.values()) for seat in game.seats)


def unsold_colonies(game: RulesContext) -> tuple[Card, ...]:
    stationed = {card for seat in game.state.seats for card in seat.console.station.values()}
    cards = game.in_play.values() if game.state.cards else game.card_index.colonies(game.state.story)
    return tuple(
        card for card in cards if card.kind == "colony" and card.id not in stationed and not card.missing
    )


def holding_of(game: RulesContext, index: int, colonies: tuple[Card, ...]) -> Holding:
    seat = game.seat(index)
    for_sale = colonies_for(game.fleet(index).open_sectors, colonies)
    return Holding(seat.console, seat.goods, for_sale, seat.dice, tuple(task.effect for task in seat.tasks))


def with_income(goods: Goods) -> Goods:
    return goods._replace(credits=max(goods.credits, goods.income))


class Standings:
    """Every seat's holding, placed in one seat's turn: after its roll, or after its purchase."""

    def __init__(self, game: RulesContext, roller: int, *, bought: bool) -> None:
        self._game, self._roller, self._bought = game, roller, bought
        colonies = unsold_colonies(game)
        self.holdings = {seat: holding_of(game, seat, colonies) for seat in game.playing}
        if game.turn.bought and (buyer := self.holdings.get(game.turn.active)):
            self.holdings[game.turn.active] = buyer._replace(goods=with_income(buyer.goods))

    @classmethod
    def now(cls, game: RulesContext) -> "Standings":
        turn = game.turn
        # Until its dice land a turn looks like the end of the one before, unless that would end the game.
        if turn.dice is None and not (turn.active == game.state.first and ending.is_last_round(game)):
            return cls(game, (turn.active - 1) % game.players, bought=True)
        return cls(game, turn.active, bought=turn.bought or turn.closed)

    def evaluator(self, seat: int) -> Evaluator:
        return self.lineup.evaluators[list(self.holdings).index(seat)]

    @cached_property
    def lineup(self) -> Lineup:
        return Lineup([*map(self._evaluator, self.holdings)], [*self.holdings.values()])

    def _evaluator(self, seat: int) -> Evaluator:
        game, players = self._game, self._game.players

        def place(index: int) -> int:
            return (index - game.state.first) % players

        coming = sorted(self.holdings, key=lambda other: (other - self._roller - 1) % players)
        timing = Timing(
            players,
            0 if seat == self._roller and not self._bought else 1 + coming.index(seat),
            sum(place(other) > place(self._roller) for other in coming),
            self._bought,
            game.state.last_round,
            Rule.PATROL in game.rules,
            *self._overruns,
        )
        return Evaluator(
            game.cards,
            timing,
            max((each.goods.vp for other, each in self.holdings.items() if other != seat), default=0),
            prizes.PAYS[prizes.on_offer(game)[0]] if Rule.SECTOR_13 in game.rules else Goods(),
            prolonged=self._prolonged,
        )

    @cached_property
    def _prolonged(self) -> bool:
        return ending.prolonger(self._game) is not None

    @cached_property
    def _overruns(self) -> tuple[int, float]:
        game = self._game
        steps = range(1, len(game.track.spaces) + 1) if Rule.NEUROMYCELIA in game.rules else ()
        coming = [ahead for ahead in steps if game.track.level(game.state.marker + ahead)]
        return len(coming), 1 / coming[0] if coming else 0
