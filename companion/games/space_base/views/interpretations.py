"""What a throw may mean when nobody has passed, or declared a reroll."""

from collections.abc import Iterator

from companion.games.dice import PIPS, DiceNeed, Interpretation
from companion.games.messages import say
from companion.games.space_base.model.commands import EndTurn, Use
from companion.games.space_base.model.dice import BLUE, CLEAR
from companion.games.space_base.play import abilities, overruns, requests
from companion.games.space_base.play.context import RulesContext


def interpretations(game: RulesContext) -> Iterator[Interpretation]:
    if not game.turn.number or game.state.winners:
        return
    if game.turn.dice and not game.turn.closed:
        yield _end_of_turn(game)
    for index in game.seats:
        for ability in abilities.rerolls(game, index)[:1]:
            yield _reroll(game, index, ability)


def _end_of_turn(game: RulesContext) -> Interpretation:
    turn, request = game.turn, requests.blue(game)
    if request is None:
        return Interpretation(
            "end",
            say("End the game"),
            _pair(BLUE),
            announcement=EndTurn(seat=turn.active, turn=turn.number),
            caution=say("This is the game's last turn."),
        )
    return Interpretation(
        "next",
        say("%(name)s's turn", name=game.name(request.seat or 0)),
        request.needs,
        caution=say("The next turn brings an overrun.") if overruns.coming(game) else None,
    )


def _reroll(game: RulesContext, index: int, ability: abilities.Usable) -> Interpretation:
    name, card = game.name(index), game.card_name(index, ability.card)
    return Interpretation(
        f"reroll:{index}",
        say("%(name)s's reroll", name=name),
        _pair(BLUE if ability.roll == game.turn.roll_id else CLEAR),
        rethrow=True,
        announcement=Use(seat=index, turn=game.turn.number, card=ability.card, roll=ability.roll),
        caution=say("%(name)s can reroll with %(card)s.", name=name, card=card),
    )


def _pair(kind: str) -> tuple[DiceNeed, ...]:
    return (DiceNeed(kind=kind, faces=PIPS, count=2),)
