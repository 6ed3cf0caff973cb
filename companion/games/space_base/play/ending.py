"""The last round, ties and the winner."""

from companion.games.messages import RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.commands import Finish
from companion.games.space_base.play.context import RulesContext

GOAL = 40


def is_last_round(game: RulesContext) -> bool:
    reached = any(seat.goods.vp >= GOAL for seat in game.state.seats)
    return game.state.last_round or (reached and not game.setup.dice_only)


def mark_last_round(game: RulesContext) -> None:
    """Once the goal has been reached, losing VP does not call the end off."""
    if is_last_round(game) and not game.state.last_round:
        game.update(last_round=True)
        game.note(say("%(goal)s VP has been reached: this is the last round.", goal=GOAL))


def _leaders(game: RulesContext) -> tuple[int, ...]:
    best = max(seat.goods.vp for seat in game.state.seats)
    return tuple(index for index, seat in enumerate(game.state.seats) if seat.goods.vp == best)


def ends_with_turn(game: RulesContext) -> bool:
    if not is_last_round(game):
        return False
    trial = game.fork()
    close_turn(trial)
    return bool(trial.state.winners)


def close_turn(game: RulesContext) -> None:
    mark_last_round(game)
    round_complete = (game.turn.active + 1) % game.players == game.state.first
    if not (round_complete and game.state.last_round) or game.setup.dice_only or _prolong(game):
        return
    ahead = _leaders(game)
    if len(ahead) == 1 or (game.setup.ties == "one-round" and game.state.extra_rounds):
        declare(game, ahead)
    else:
        game.update(extra_rounds=game.state.extra_rounds + 1)
        game.note(say("A tie: everyone plays another round."))


def declare(game: RulesContext, winners: tuple[int, ...]) -> None:
    game.update(winners=winners, held=())
    game.note(words.victory(tuple(map(game.name, winners))))


def finish(game: RulesContext, command: Finish) -> None:
    for winner in command.winners:
        game.seat(winner)
    if game.setup.dice_only and not command.winners:
        raise RefusalError(say("Say who won: cards were not recorded, so the VP here are not complete."))
    declare(game, tuple(sorted(set(command.winners))) or _leaders(game))


def _prolong(game: RulesContext) -> bool:
    holders = [(index, card) for index in game.seats for card in game.ongoing(index, Icon.PROLONG)]
    over = [index for index in game.seats if game.seat(index).goods.vp >= GOAL]
    if not (holders and over):
        return False
    for index in over:
        game.update_seat(index, goods=game.seat(index).goods._replace(vp=GOAL - 1))
    index, card = holders[0]
    game.rearrange(index, game.seat(index).console.without(card))
    game.update(last_round=False, extra_rounds=0)
    name = game.cards[card].short_name
    game.note(say("%(card)s is discarded, and the game goes on from %(vp)s VP.", card=name, vp=GOAL - 1))
    return True
