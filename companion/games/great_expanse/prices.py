"""What each action costs, and paying it when the real board holds more than we counted."""

from collections import Counter

from companion.games.great_expanse import commands
from companion.games.great_expanse.state import (
    COUNTERS,
    RESOURCES,
    GreatExpanseSetup,
    GreatExpanseState,
    find_planet,
    require,
)
from companion.games.messages import say
from companion.games.pieces import Posting
from companion.games.rules import Step


def shortfall(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.Payment
) -> dict[str, int]:
    """How much of each counter the seat lacks for it."""
    return dict(_price(setup, state, command) - Counter(state.players[command.seat].tally))


def trust_the_board(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.Payment
) -> Step[GreatExpanseState]:
    """Raise the seat's counters to the price."""
    lacking, player = shortfall(setup, state, command), state.players[command.seat]
    if not lacking:
        return Step(state, [])
    note = say(
        "%(name)s's board had more than was counted: %(goods)s",
        name=setup.players[command.seat],
        goods=tuple(
            say("%(amount)s %(goods)s", amount=n, goods=COUNTERS[name]) for name, n in lacking.items()
        ),
    )
    raised = state.with_player(
        command.seat,
        player,
        resources={name: player.resources[name] + lacking.get(name, 0) for name in RESOURCES},
        gravity=player.gravity + lacking.get("gravity", 0),
    )
    posting = Posting(seat=command.seat, amounts=lacking, cause=note, turn=state.turn, reward=False)
    return Step(raised, [note], [posting])


def confirm_supply(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.ConfirmSupply
) -> Step[GreatExpanseState]:
    player = state.players[command.seat]
    require(player.unconfirmed, say("That question is no longer open."))
    note = say("%(name)s has checked their board", name=setup.players[command.seat])
    return Step(state.with_player(command.seat, player, unconfirmed=False), [note])


def _price(setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.Payment) -> Counter[str]:
    match command:
        case commands.Exchange():
            return Counter([command.give, "gravity"])
        case commands.RemoveSpaceTile():
            return Counter(gravity=setup.removal_cost)
        case commands.Redraw():
            return Counter([command.pay])
        case commands.CreateLife():
            planet = find_planet(state, command.planet)
            cost = planet.tile.cost if planet else command.cost or {}
            return Counter({str(name): amount for name, amount in cost.items()})
    return Counter()
