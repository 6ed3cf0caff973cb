"""A player who tries every action, on planets that we invented."""

from collections.abc import Callable, Sequence
from random import Random

from companion.games.commands import Command, Roll
from companion.games.great_expanse import commands
from companion.games.great_expanse.state import (
    RESOURCES,
    Core,
    GreatExpanseSetup,
    GreatExpanseState,
    Resource,
    Tile,
)
from companion.games.great_expanse.view import GreatExpanseView

_TILES = (
    Tile(name="Practice Ember", cost={"energy": 2, "gas": 1}),
    Tile(name="Practice Mist", cost={"gas": 1, "water": 2}),
    Tile(name="Practice Reef", cost={"energy": 1, "water": 1}),
    Tile(name="Practice Veil", cost={"energy": 1, "gas": 1}),
)
_TURNS_EACH = 5


def practice_setup(names: Sequence[str], rng: Random) -> GreatExpanseSetup:
    core = rng.choice([None, *Core])
    return GreatExpanseSetup(players=tuple(names), core=core, star_energy=_TURNS_EACH * len(names))


class GreatExpanseBot:
    def __init__(self, view: Callable[[GreatExpanseState, int], GreatExpanseView], rng: Random) -> None:
        self._view = view
        self._rng = rng

    def throw(self, state: GreatExpanseState) -> Sequence[Roll]:
        return ()

    def move(self, state: GreatExpanseState, seat: int) -> Command | None:
        view, player = self._view(state, seat), state.players[seat]
        if player.unconfirmed:
            return commands.ConfirmSupply(seat=seat)
        if player.owed:
            return commands.PickResource(seat=seat, number=player.picked, resource=self._resource())
        if not view.my_turn:
            return None
        extras = self._extras(view, seat)
        if extras and self._rng.random() < 0.3:
            return self._rng.choice(extras)
        if not state.placed:
            side = self._resource() if view.setup.core is Core.DYNAMIC else None
            alignments = self._resource(), self._resource()
            return commands.PlacePlanet(seat=seat, turn=state.turn, alignments=alignments, side=side)
        tile = self._rng.choice(_TILES)
        if player.holds(tile.price):
            return commands.CreateLife(seat=seat, turn=state.turn, planet=tile.name, cost=tile.cost)
        if view.star_spent:
            return commands.NameWinners(seat=seat, winners=_most_life(state))
        return commands.PassTurn(seat=seat, turn=state.turn)

    def _extras(self, view: GreatExpanseView, seat: int) -> list[Command]:
        extras: list[Command] = [*view.exchanges, *view.removals, *view.redraws]
        turn = view.state.turn
        if view.setup.core is Core.BLUE_GIANT and not view.core_closed:
            extras.append(commands.DiscardSpaceTile(seat=seat, turn=turn))
            extras += [
                commands.ReturnLife(seat=seat, turn=turn, owner=owner, planet=planet.tile.name)
                for planet, owner in view.markers
            ]
        elif view.setup.core is Core.CHAOTIC and not view.core_closed:
            extras += [move for marker in view.markers for move in view.life_moves(*marker)]
        return extras

    def _resource(self) -> Resource:
        return self._rng.choice(list(RESOURCES))


def _most_life(state: GreatExpanseState) -> tuple[int, ...]:
    """The base game's scoring is not known to us, so bots count markers."""
    seats = range(len(state.players))
    life = [sum(planet.life[seat] + 4 * planet.species[seat] for planet in state.planets) for seat in seats]
    return tuple(seat for seat in seats if life[seat] == max(life))
