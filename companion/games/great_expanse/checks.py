"""Refusing a move."""

from companion.games.great_expanse.state import GreatExpanseSetup, GreatExpanseState, Planet
from companion.games.messages import Message, RefusalError, say


def require(condition: object, why: Message) -> None:
    if not condition:
        raise RefusalError(why)


def name_of(setup: GreatExpanseSetup, seat: int) -> str:
    require(seat < len(setup.players), say("There is no such seat."))
    return setup.players[seat]


def find_planet(state: GreatExpanseState, name: str) -> Planet | None:
    return next((planet for planet in state.planets if planet.tile.name.casefold() == name.casefold()), None)


def planet_named(state: GreatExpanseState, name: str) -> Planet:
    if planet := find_planet(state, name):
        return planet
    raise RefusalError(say("That planet is not in the system."))
