"""Stating planets, and following whatever the base game does to the counters."""

from companion.games.great_expanse import commands
from companion.games.great_expanse.state import MOST_LIFE, RESOURCES, Planet, Setup, State
from companion.games.great_expanse.turns import in_words, name_of, planet_named, pool, require, start_turn
from companion.games.messages import Message, say
from companion.games.rules import Step

HIGHEST = 99
MOST_PLANETS = 40


def _within(value: int, highest: int) -> None:
    require(0 <= value <= highest, say("That must stay between %(low)s and %(high)s.", low=0, high=highest))


def _adjusted(what: tuple[Message | str, ...], before: int, by: int) -> list[Message]:
    return [say("Adjusted by hand: %(what)s from %(old)s to %(new)s", what=what, old=before, new=before + by)]


def adjust(setup: Setup, state: State, command: commands.Adjust) -> Step[State]:
    seat, by, counter = command.seat, command.by, command.counter
    name, player = setup.players[seat], state.players[seat]
    if counter == "star":
        before = state.star_energy or 0
        _within(before + by, HIGHEST)
        return Step(state.but(star_energy=before + by), _adjusted((say("Energy on the Star"),), before, by))
    if counter == "gravity":
        _within(player.gravity + by, player.gravity + pool(setup, state))
        notes = _adjusted((name, say("Gravity")), player.gravity, by)
        return Step(state.with_player(seat, player, gravity=player.gravity + by), notes)
    before = player.resources[counter]
    _within(before + by, max(before, HIGHEST))
    return Step(
        state.with_player(seat, player.changed([counter], by)),
        _adjusted((name, RESOURCES[counter]), before, by),
    )


def adjust_life(setup: Setup, state: State, command: commands.AdjustLife) -> Step[State]:
    owner, planet = name_of(setup, command.owner), planet_named(state, command.planet)
    before = (planet.species if command.species else planet.life)[command.owner]
    _within(before + command.by, HIGHEST if command.species else MOST_LIFE)
    changed = (planet.with_species if command.species else planet.with_life)(command.owner, command.by)
    what = (command.planet, owner, say("Species") if command.species else say("Life"))
    return Step(state.with_planet(changed), _adjusted(what, before, command.by))


def state_planet(setup: Setup, state: State, command: commands.StatePlanet) -> Step[State]:
    tile = command.tile
    require(tile.level, say("Say what Life costs there."))
    notes = [say("Life on %(planet)s costs %(goods)s", planet=tile.name, goods=in_words(tile.price))]
    if command.correction:
        return Step(state.with_planet(planet_named(state, tile.name).but(tile=tile)), notes)
    taken = any(planet.tile.name.casefold() == tile.name.casefold() for planet in state.planets)
    require(not taken, say("A planet with that name is already listed."))
    require(len(state.planets) < MOST_PLANETS, say("The system is full. Remove a planet first."))
    nobody = (0,) * len(state.players)
    return Step(state.but(planets=(*state.planets, Planet(tile=tile, life=nobody, species=nobody))), notes)


def remove_planet(setup: Setup, state: State, command: commands.RemovePlanet) -> Step[State]:
    planet = planet_named(state, command.planet)
    require(planet.lifeless, say("A planet with Life on it cannot be removed."))
    left = tuple(other for other in state.planets if other is not planet)
    return Step(state.but(planets=left), [say("%(planet)s leaves the system", planet=command.planet)])


def mark_bag(setup: Setup, state: State, command: commands.MarkBag) -> Step[State]:
    note = say("The bag is empty.") if command.empty else say("The bag has planets in it.")
    return Step(state.but(bag_empty=command.empty), [note])


def give_turn(setup: Setup, state: State, command: commands.GiveTurn) -> Step[State]:
    return start_turn(setup, state, command.to)
