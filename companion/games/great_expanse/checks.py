"""Refusing a move."""

from companion.games.great_expanse.state import GreatExpanseSetup, GreatExpanseState, Planet
from companion.games.messages import Message, RefusalError, say


def require(condition: object, why: Message) -> None:
    if not condition:
        raise RefusalError(why)


def name_of(setup: GreatExpanseSetup, seat: int) -> str:
    require(seat < len(setup.players), say("There is no such seat."))
    return setup.players[seat]


def planet_named(state: GreatExpanseState, name: str) -> Planet:
    for planet in state.planets:
        if planet.tile.name == name:
            return planet
    raise RefusalError(say("That planet is not in the system."))
