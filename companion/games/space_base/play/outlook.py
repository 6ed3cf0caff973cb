"""Where a seat stands, for valuing the options of a roll."""

from companion.games.space_base.allocation.outlook import Outlook, colonies_for
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.play import ending, prizes
from companion.games.space_base.play.context import RulesContext


def outlook(game: RulesContext, index: int, goods: Goods | None = None) -> Outlook:
    """With the seat's own counters as they are, or as given."""
    state, turn, seat = game.state, game.turn, game.seat(index)
    scores = turn.scores or tuple(other.goods.vp for other in state.seats)
    place, playing = ((each - state.first) % game.players for each in (index, turn.active))
    colonies = game.card_index.colonies(state.story)
    if index == turn.active:  # nobody else's default may depend on what the roller goes on to buy
        stationed = {card for other in state.seats for card in other.console.station.values()}
        colonies = tuple(card for card in colonies if card.id not in stationed)
    return Outlook(
        players=game.players,
        goods=goods or seat.goods,
        rival_vp=max(vp for other, vp in enumerate(scores) if other != index),
        preference=seat.preference,
        turns_after=game.players - 1 - playing,
        turns_to_buy=place - playing if place >= playing else None,
        last_round=state.last_round or max(scores) >= GOAL,
        prolonged=ending.prolonger(game) is not None,
        colonies=colonies_for(game.fleet(index).open_sectors, colonies),
        prizes=tuple(prizes.PAYS[reward] for reward in prizes.on_offer(game))
        if Rule.SECTOR_13 in game.rules
        else (),
    )
