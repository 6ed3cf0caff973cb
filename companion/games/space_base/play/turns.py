"""From one turn to the next."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.commands import EndTurn
from companion.games.space_base.play import ending, overruns, prizes, receipts
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import LastTurn, Task, Turn

_LAPSING = (Icon.BUY, Icon.BUY_INTO, Icon.DEPLOY_ANY)


def bonus_queue(game: RulesContext) -> list[tuple[int, Task]]:
    """Who is owed the clear dice: anyone in mid-reroll, then in seat order."""
    owed = [
        (index, task)
        for index, seat in enumerate(game.state.seats)
        for task in seat.tasks
        if task.effect.icon is Icon.BONUS_ROLL
    ]
    return sorted(owed, key=lambda entry: not entry[1].rethrow)


def begin(game: RulesContext, active: int) -> None:
    number = game.turn.number + 1
    game.update(
        turn=Turn(number=number, active=active),
        strays=tuple(stray for stray in game.state.strays if stray.turn >= number - 1),
    )
    for index, seat in enumerate(game.state.seats):
        if seat.hits or seat.spent or seat.own_dice:
            hits = tuple(hit for hit in seat.hits if hit.turn >= number - 1)
            game.update_seat(index, hits=hits, spent=(), own_dice=None)
    game.note(say("%(name)s is next.", name=game.name(active)))
    overruns.advance(game)


def end(game: RulesContext, *, provisional: bool = False) -> None:
    turn = game.turn
    if ending.ends_with_turn(game):
        _settle_debts(game)
    receipts.seal(game, turn.active)
    seat = game.seat(turn.active)
    goods = seat.goods
    game.update_seat(
        turn.active,
        goods=goods._replace(credits=max(goods.credits, goods.income)),
        tasks=tuple(task for task in seat.tasks if task.effect.icon not in _LAPSING),
        last_turn=LastTurn(turn=turn.number, goods=goods, bought=turn.bought, provisional=provisional),
    )
    if goods.income > goods.credits and not game.setup.dice_only:
        game.note(
            say(
                "Income raises %(name)s's credits to %(credits)s.",
                name=game.name(turn.active),
                credits=goods.income,
            )
        )
    ending.close_turn(game)
    if not game.state.winners:
        begin(game, (turn.active + 1) % game.players)


def end_unasked(game: RulesContext) -> None:
    """Play has moved on without a tap, so the turn is closed as a provisional Pass."""
    game.note(say("%(name)s is taken to have ended the turn.", name=game.name(game.turn.active)))
    end(game, provisional=True)


def end_turn(game: RulesContext, command: EndTurn) -> None:
    game.require_spending(command.seat, command.turn)
    name = game.name(command.seat)
    game.note(
        say("%(name)s ends the turn.", name=name) if game.turn.bought else say("%(name)s passes.", name=name)
    )
    end(game)


def previous_active(game: RulesContext) -> int | None:
    turn = game.turn.number - 1
    seats = enumerate(game.state.seats)
    return next((index for index, seat in seats if seat.last_turn and seat.last_turn.turn == turn), None)


def _settle_debts(game: RulesContext) -> None:
    """What could wait for the next turn cannot wait for the final score."""
    if queue := bonus_queue(game):
        name = game.name(queue[0][0])
        raise RefusalError(
            say("This turn ends the game, so %(name)s must first make or skip a bonus roll.", name=name)
        )
    prizes.collect_undecided(game)
