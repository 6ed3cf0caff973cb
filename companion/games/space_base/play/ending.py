"""The last round, ties, and who the standings make the winner."""

from companion.games.messages import say
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.play.context import RulesContext


def is_last_round(game: RulesContext) -> bool:
    return game.state.last_round or (bool(_at_goal(game)) and not game.setup.dice_only)


def mark_last_round(game: RulesContext) -> None:
    """Once the goal has been reached, losing VP does not call the end off."""
    if is_last_round(game) and not game.state.last_round:
        game.update(last_round=True)
        game.note(say("%(goal)s VP has been reached: this is the last round.", goal=GOAL))


def leaders(game: RulesContext) -> tuple[int, ...]:
    scores = {index: game.seat(index).goods.vp for index in game.playing}
    return tuple(index for index, vp in scores.items() if vp == max(scores.values()))


def verdict(game: RulesContext) -> tuple[int, ...]:
    """Who would win if this turn ended with the standings as they are: nobody, if play would go on."""
    if not _completes_last_round(game) or (_at_goal(game) and prolonger(game)):
        return ()
    ahead = leaders(game)
    return ahead if len(ahead) == 1 or (game.setup.ties == "one-round" and game.state.extra_rounds) else ()


def extend(game: RulesContext) -> None:
    """What it takes for play to go on after a last round."""
    if not _completes_last_round(game):
        return
    if _at_goal(game) and (holder := prolonger(game)):
        _prolong(game, *holder)
    elif len(leaders(game)) > 1:
        game.update(extra_rounds=game.state.extra_rounds + 1)
        game.note(say("A tie: everyone plays another round."))


def prolonger(game: RulesContext) -> tuple[int, str] | None:
    """The seat and the card that will call the end off."""
    return next(((index, card) for index in game.playing for card in game.ongoing(index, Icon.PROLONG)), None)


def _completes_last_round(game: RulesContext) -> bool:
    now, following = (
        (index - game.state.first) % game.players for index in (game.turn.active, game.next_seat)
    )
    return following <= now and is_last_round(game) and not game.setup.dice_only


def _at_goal(game: RulesContext) -> list[int]:
    return [index for index in game.playing if game.seat(index).goods.vp >= GOAL]


def _prolong(game: RulesContext, holder: int, card: str) -> None:
    name = game.cards[card].short_name
    note = say("%(card)s is discarded, and the game goes on from %(vp)s VP.", card=name, vp=GOAL - 1)
    game.note(note)
    for index in _at_goal(game):
        game.change_goods(index, Goods(vp=GOAL - 1 - game.seat(index).goods.vp), note)
    game.rearrange(holder, game.seat(holder).console.without(card))
    game.update(last_round=False, extra_rounds=0)
