"""The actions of the star cores. The Dynamic Star's is part of placing a planet."""

from companion.games.great_expanse import commands
from companion.games.great_expanse.state import (
    MOST_LIFE,
    Core,
    GreatExpanseSetup,
    GreatExpanseState,
    in_words,
    name_of,
    planet_named,
    require,
)
from companion.games.messages import Message, RefusalError, say
from companion.games.rules import Step

RESOURCES_FOR_A_SPACE_TILE = 3


def why_closed(setup: GreatExpanseSetup, state: GreatExpanseState) -> Message | None:
    """Why the core's action cannot be taken at this point of the turn."""
    if state.core_used:
        return say("The star's action has been used this turn.")
    if setup.core is Core.RED_DWARF:
        if state.placed:
            return say("A planet has already been placed this turn.")
        return say("The bag is empty.") if state.bag_empty else None
    if not state.placed:
        return say("Place this turn's planet first.")
    return say("Phase One is over.") if state.phase_two else None


def _use(setup: GreatExpanseSetup, state: GreatExpanseState, core: Core) -> GreatExpanseState:
    require(setup.core is core, say("This star does not allow that."))
    if why := why_closed(setup, state):
        raise RefusalError(why)
    return state.replace(core_used=True)


def redraw(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.Redraw
) -> Step[GreatExpanseState]:
    state, player = _use(setup, state, Core.RED_DWARF), state.players[command.seat]
    require(player.holds([command.pay]), say("Not enough resources."))
    note = say(
        "%(name)s pays %(goods)s to draw two new planets",
        name=setup.players[command.seat],
        goods=in_words([command.pay]),
    )
    return Step(state.with_player(command.seat, player.changed([command.pay], -1)), [note])


def move_life(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.MoveLife
) -> Step[GreatExpanseState]:
    state, owner = _use(setup, state, Core.CHAOTIC), name_of(setup, command.owner)
    source, target = planet_named(state, command.source), planet_named(state, command.target)
    require(source.life[command.owner], say("%(name)s has no Life marker there.", name=owner))
    require(source is not target, say("Choose another planet."))
    require(source.tile.level == target.tile.level, say("Life must cost as many resources on both planets."))
    require(target.life[command.owner] < MOST_LIFE, say("Moving Life cannot make a Species."))
    note = say(
        "%(name)s moves a Life marker of %(owner)s from %(source)s to %(target)s",
        name=setup.players[command.seat],
        owner=owner,
        source=command.source,
        target=command.target,
    )
    moved = state.with_planet(source.with_life(command.owner, -1)).with_planet(
        target.with_life(command.owner, 1)
    )
    return Step(moved, [note])


def return_life(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.ReturnLife
) -> Step[GreatExpanseState]:
    state, owner = _use(setup, state, Core.BLUE_GIANT), name_of(setup, command.owner)
    planet = planet_named(state, command.planet)
    require(planet.life[command.owner], say("%(name)s has no Life marker there.", name=owner))
    note = say(
        "%(name)s returns a Life marker from %(planet)s to %(owner)s, who picks resources: %(amount)s",
        name=setup.players[command.seat],
        planet=command.planet,
        owner=owner,
        amount=planet.tile.level,
    )
    state = state.with_planet(planet.with_life(command.owner, -1))
    return Step(state.granting_picks(command.owner, planet.tile.level), [note])


def discard_space_tile(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.DiscardSpaceTile
) -> Step[GreatExpanseState]:
    state = _use(setup, state, Core.BLUE_GIANT)
    note = say("%(name)s discards a Space tile to pick 3 resources", name=setup.players[command.seat])
    return Step(state.granting_picks(command.seat, RESOURCES_FOR_A_SPACE_TILE), [note])
