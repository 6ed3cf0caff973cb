"""Listing planets. We do not know the tiles, so the players state each one when Life first comes to it."""

from companion.games.commands import Command
from companion.games.great_expanse import commands
from companion.games.great_expanse.state import (
    GreatExpanseSetup,
    GreatExpanseState,
    Planet,
    Tile,
    find_planet,
    in_words,
    planet_named,
    require,
)
from companion.games.messages import say
from companion.games.rules import Step

MOST_PLANETS = 40


def state_planet(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.StatePlanet
) -> Step[GreatExpanseState]:
    tile = command.tile
    require(tile.level, say("Say what Life costs there."))
    notes = [say("Life on %(planet)s costs %(goods)s", planet=tile.name, goods=in_words(tile.price))]
    if command.correction:
        planet = planet_named(state, tile.name)
        return Step(state.with_planet(planet.replace(tile=planet.tile.replace(cost=tile.cost))), notes)
    require(not find_planet(state, tile.name), say("A planet with that name is already listed."))
    require(len(state.planets) < MOST_PLANETS, say("The system is full. Remove a planet first."))
    nobody = (0,) * len(state.players)
    return Step(
        state.replace(planets=(*state.planets, Planet(tile=tile, life=nobody, species=nobody))), notes
    )


def remove_planet(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.RemovePlanet
) -> Step[GreatExpanseState]:
    planet = planet_named(state, command.planet)
    require(planet.lifeless, say("A planet with Life on it cannot be removed."))
    left = tuple(other for other in state.planets if other is not planet)
    return Step(state.replace(planets=left), [say("%(planet)s leaves the system", planet=command.planet)])


def printed_tile(command: Command) -> Tile | None:
    """What a command says is printed on a tile."""
    match command:
        case commands.StatePlanet() if command.remember or not command.correction:
            return command.tile
        case commands.CreateLife(remember=True) if command.cost:
            return Tile(name=command.planet, cost=command.cost)
    return None
