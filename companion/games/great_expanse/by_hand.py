"""Following whatever the base game does to the counters."""

from companion.games.great_expanse import commands
from companion.games.great_expanse.state import (
    COUNTERS,
    MOST_LIFE,
    GreatExpanseSetup,
    GreatExpanseState,
    name_of,
    planet_named,
    require,
)
from companion.games.great_expanse.turns import pool, start_turn
from companion.games.messages import Message, say
from companion.games.pieces import Posting
from companion.games.rules import Step

HIGHEST = 99


def _within(value: int, highest: int) -> None:
    require(0 <= value <= highest, say("That must stay between %(low)s and %(high)s.", low=0, high=highest))


def _adjusted(what: tuple[Message | str, ...], before: int, by: int) -> list[Message]:
    return [say("Adjusted by hand: %(what)s from %(old)s to %(new)s", what=what, old=before, new=before + by)]


def adjust(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.AdjustSupply
) -> Step[GreatExpanseState]:
    seat, by, counter = command.seat, command.by, command.counter
    name, player = setup.players[seat], state.players[seat]
    if counter == "star":
        before = state.star_energy or 0
        _within(before + by, HIGHEST)
        return Step(
            state.replace(star_energy=before + by), _adjusted((say("Energy on the Star"),), before, by)
        )
    before = player.tally[counter]
    if counter == "gravity":
        _within(before + by, before + pool(setup, state))
        player = player.replace(gravity=before + by)
    else:
        _within(before + by, max(before, HIGHEST))
        player = player.changed([counter], by)
    notes = _adjusted((name, COUNTERS[counter]), before, by)
    posting = Posting(seat=seat, amounts={counter: by}, cause=notes[0], turn=state.turn, reward=False)
    return Step(state.with_player(seat, player), notes, [posting])


def adjust_life(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.AdjustLife
) -> Step[GreatExpanseState]:
    owner, planet = name_of(setup, command.owner), planet_named(state, command.planet)
    before = (planet.species if command.species else planet.life)[command.owner]
    _within(before + command.by, HIGHEST if command.species else MOST_LIFE)
    changed = (planet.with_species if command.species else planet.with_life)(command.owner, command.by)
    what = (command.planet, owner, say("Species") if command.species else say("Life"))
    return Step(state.with_planet(changed), _adjusted(what, before, command.by))


def mark_bag(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.MarkBag
) -> Step[GreatExpanseState]:
    note = say("The bag is empty.") if command.empty else say("The bag has planets in it.")
    return Step(state.replace(bag_empty=command.empty), [note])


def give_turn(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.GiveTurn
) -> Step[GreatExpanseState]:
    """Handing the turn back to whoever placed the last planet resumes their turn, with no second planet."""
    name, played = name_of(setup, command.to), state.last_played
    require(command.to != state.active, say("It is already the turn of %(name)s.", name=name))
    step = start_turn(setup, state, command.to)
    if state.placed or played is None or played.seat != command.to:
        return step
    resumed = step.state.replace(placed=True, core_used=played.core_used, phase_two=played.phase_two)
    return Step(resumed, step.notes)
