"""A turn, whatever the star: the new planet, Gravity, Life and the picks that players are owed."""

from companion.games.great_expanse import commands
from companion.games.great_expanse.planets import state_planet
from companion.games.great_expanse.state import (
    MOST_LIFE,
    RESOURCES,
    Core,
    GreatExpanseSetup,
    GreatExpanseState,
    PlayedTurn,
    Resource,
    Tile,
    find_planet,
    in_words,
    name_of,
    planet_named,
    require,
)
from companion.games.messages import say
from companion.games.rules import Step


def pool(setup: GreatExpanseSetup, state: GreatExpanseState) -> int:
    return max(0, setup.gravity_markers - sum(player.gravity for player in state.players))


def is_last_turn(state: GreatExpanseState) -> bool:
    """The turn that takes the Star's last Energy."""
    return state.star_energy == (0 if state.placed else 1)


def place_planet(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.PlacePlanet
) -> Step[GreatExpanseState]:
    require(not state.placed, say("A planet has already been placed this turn."))
    if setup.core is Core.DYNAMIC:
        require(command.side, say("Say which resource is on that side of the Star."))
    else:
        require(command.side is None, say("This star does not allow that."))
    from_star: list[Resource] = [] if state.star_energy == 0 else ["energy"]
    gains = [*from_star, *command.alignments, *([command.side] if command.side else [])]
    name, marker = setup.players[command.seat], int(pool(setup, state) > 0)
    if setup.five and is_last_turn(state):
        notes = [
            say("%(name)s replaces a lifeless planet and takes %(goods)s", name=name, goods=in_words(gains))
        ]
    else:
        notes = [say("%(name)s places a planet and takes %(goods)s", name=name, goods=in_words(gains))]
    if setup.gravity:
        notes.append(say("1 Gravity marker from the pool") if marker else say("The Gravity pool is empty"))
    player = state.players[command.seat]
    state = state.with_player(command.seat, player.changed(gains, 1), gravity=player.gravity + marker)
    return Step(state.replace(placed=True, star_energy=state.star_energy and state.star_energy - 1), notes)


def exchange(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.Exchange
) -> Step[GreatExpanseState]:
    player = state.players[command.seat]
    require(player.gravity >= 1, say("Not enough Gravity markers."))
    require(command.give != command.take, say("Choose a different resource."))
    require(player.holds([command.give]), say("Not enough resources."))
    swapped = player.changed([command.give], -1).changed([command.take], 1)
    note = say(
        "%(name)s spends 1 Gravity to turn %(give)s into %(take)s",
        name=setup.players[command.seat],
        give=RESOURCES[command.give],
        take=RESOURCES[command.take],
    )
    return Step(state.with_player(command.seat, swapped, gravity=player.gravity - 1), [note])


def remove_space_tile(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.RemoveSpaceTile
) -> Step[GreatExpanseState]:
    player, cost = state.players[command.seat], setup.removal_cost
    require(player.gravity >= cost, say("Not enough Gravity markers."))
    note = say(
        "%(name)s spends %(amount)s Gravity to remove a Space tile",
        name=setup.players[command.seat],
        amount=cost,
    )
    return Step(state.with_player(command.seat, player, gravity=player.gravity - cost), [note])


def create_life(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.CreateLife
) -> Step[GreatExpanseState]:
    if command.cost is not None and (command.remember or not find_planet(state, command.planet)):
        listing = commands.StatePlanet(seat=command.seat, tile=Tile(name=command.planet, cost=command.cost))
        state = state_planet(setup, state, listing).state
    seat, planet = command.seat, planet_named(state, command.planet)
    player, price = state.players[seat], planet.tile.price
    require(state.placed, say("Place this turn's planet first."))
    require(player.holds(price), say("Not enough resources."))
    notes = [
        say(
            "%(name)s creates Life on %(planet)s for %(goods)s",
            name=setup.players[seat],
            planet=command.planet,
            goods=in_words(price),
        )
    ]
    if planet.life[seat] < MOST_LIFE:
        planet = planet.with_life(seat, 1)
    else:
        planet = planet.with_life(seat, -MOST_LIFE).with_species(seat, 1)
        notes.append(say("It becomes a Species. Settle any other effect by hand."))
    return Step(
        state.with_player(seat, player.changed(price, -1)).with_planet(planet).replace(phase_two=True), notes
    )


def pick(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.PickResource
) -> Step[GreatExpanseState]:
    player = state.players[command.seat]
    require(player.owed and command.number == player.picked, say("That resource has already been picked."))
    gained = player.changed([command.resource], 1)
    note = say(
        "%(name)s takes %(goods)s", name=setup.players[command.seat], goods=in_words([command.resource])
    )
    return Step(
        state.with_player(command.seat, gained, picks_due=player.picks_due[1:], picked=player.picked + 1),
        [note],
    )


def start_turn(setup: GreatExpanseSetup, state: GreatExpanseState, seat: int) -> Step[GreatExpanseState]:
    note = say("It is the turn of %(name)s", name=name_of(setup, seat))
    if state.placed:
        played = PlayedTurn(
            turn=state.turn, seat=state.active, core_used=state.core_used, phase_two=state.phase_two
        )
        state = state.replace(last_played=played)
    fresh = state.replace(turn=state.turn + 1, active=seat, placed=False, core_used=False, phase_two=False)
    return Step(fresh, [note])


def pass_turn(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.PassTurn
) -> Step[GreatExpanseState]:
    return start_turn(setup, state, state.next_seat)


def name_winners(
    setup: GreatExpanseSetup, state: GreatExpanseState, command: commands.NameWinners
) -> Step[GreatExpanseState]:
    winners = tuple(sorted(set(command.winners)))
    names = tuple(name_of(setup, seat) for seat in winners)
    note = say("The game ends, won by %(names)s", names=names) if names else say("The game is over.")
    return Step(state.replace(winners=winners), [note])
