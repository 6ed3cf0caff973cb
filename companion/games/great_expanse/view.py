"""All that the pages show. A move is offered only if the rules would take it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import TypeVar

from companion.games.great_expanse import commands, cores, prices, turns
from companion.games.great_expanse.state import (
    RESOURCES,
    Core,
    GreatExpanseConfig,
    GreatExpanseSetup,
    GreatExpanseState,
    Planet,
    Tile,
    find_planet,
)
from companion.games.messages import Message, RefusalError

CommandT = TypeVar("CommandT", bound=commands.ExpanseCommand)


@dataclass(frozen=True)
class LifeOffer:
    tile: Tile
    planet: Planet | None
    command: commands.CreateLife
    lacking: Mapping[str, int]
    """What the seat's real supply must hold beyond what was counted."""


@dataclass(frozen=True)
class Centre:
    """What lies in the middle of the table. `None` is not in this game, or not counted."""

    core: Core | None
    energy: int | None
    gravity: int | None


@dataclass(frozen=True)
class Supply:
    seat: int
    held: Mapping[str, int]
    owed: int
    """How many resources the player has yet to pick."""
    highlighted: bool
    """Whether it is their turn, or they have won."""


@dataclass(frozen=True)
class GreatExpanseView:
    config: GreatExpanseConfig
    state: GreatExpanseState
    seat: int | None
    attempt: Callable[[GreatExpanseState, commands.ExpanseCommand], object]

    @property
    def setup(self) -> GreatExpanseSetup:
        return self.config.setup

    @property
    def over(self) -> bool:
        return self.state.winners is not None

    @property
    def my_turn(self) -> bool:
        return self.seat == self.state.active and not self.over

    @property
    def counters(self) -> list[str]:
        return [*RESOURCES, "gravity"] if self.setup.gravity else [*RESOURCES]

    @property
    def pool(self) -> int:
        return turns.pool(self.setup, self.state)

    @property
    def centre(self) -> Centre:
        return Centre(self.setup.core, self.state.star_energy, self.pool if self.setup.gravity else None)

    @property
    def supplies(self) -> list[Supply]:
        state = self.state
        marked = (state.active,) if state.winners is None else state.winners
        return [
            Supply(
                seat,
                {name: player.tally[name] for name in self.counters},
                0 if self.over else player.owed,
                seat in marked,
            )
            for seat, player in enumerate(state.players)
        ]

    @property
    def replaces_planet(self) -> bool:
        """Whether the fifth player is about to take the game's last turn."""
        return self.setup.five and turns.is_last_turn(self.state) and not (self.state.placed or self.over)

    @property
    def star_spent(self) -> bool:
        return self.state.star_energy == 0

    @property
    def setting_up(self) -> bool:
        return self.state.turn == 1 and not self.state.placed

    @property
    def core_closed(self) -> Message | None:
        return cores.why_closed(self.setup, self.state)

    @property
    def remembered(self) -> list[Tile]:
        """Tiles from earlier games that are not in the system."""
        absent = (tile for tile in self.config.tiles if not find_planet(self.state, tile.name))
        return sorted(absent, key=lambda tile: tile.name)

    @cached_property
    def exchanges(self) -> Sequence[commands.Exchange]:
        return self._legal(self._all_exchanges)

    @cached_property
    def removals(self) -> Sequence[commands.RemoveSpaceTile]:
        seat, turn = self._now
        return self._legal([commands.RemoveSpaceTile(seat=seat, turn=turn)])

    @cached_property
    def redraws(self) -> Sequence[commands.Redraw]:
        seat, turn = self._now
        return self._legal(commands.Redraw(seat=seat, turn=turn, pay=resource) for resource in RESOURCES)

    @property
    def may_take_over(self) -> bool:
        """Whether this seat is next, and the turn lacks only its pass."""
        return self.seat == self.state.next_seat and self.state.placed and not self.over

    @property
    def life_turn(self) -> int | None:
        """The turn that the seat's new Life belongs to: this one, or the one that it has just passed on."""
        state, played = self.state, self.state.last_played
        if self.seat == state.active:
            return state.turn if state.placed else None
        return played.turn if played and played.seat == self.seat else None

    @property
    def creations(self) -> list[LifeOffer]:
        """Life on each planet that is listed or remembered, the affordable first."""
        if self.seat is None or (turn := self.life_turn) is None:
            return []
        listed = [(planet.tile, planet) for planet in self.state.planets]
        offers = []
        for tile, planet in [*listed, *((tile, None) for tile in self.remembered)]:
            command = commands.CreateLife(seat=self.seat, turn=turn, planet=tile.name, cost=tile.cost)
            lacking = prices.shortfall(self.setup, self.state, command)
            offers.append(LifeOffer(tile, planet, command.replace(my_board=bool(lacking)), lacking))
        return sorted(offers, key=lambda offer: bool(offer.lacking))

    @cached_property
    def overrulings(self) -> list[commands.Payment]:
        """The exchanges and other actions that only the counters stand in the way of."""
        seat, turn = self._now
        payments: list[commands.Payment] = [
            commands.Redraw(seat=seat, turn=turn, pay=name) for name in RESOURCES
        ]
        if self.setup.gravity:
            payments += [*self._all_exchanges, commands.RemoveSpaceTile(seat=seat, turn=turn)]
        short = (command for command in payments if prices.shortfall(self.setup, self.state, command))
        return self._legal(command.replace(my_board=True) for command in short)

    @property
    def markers(self) -> list[tuple[Planet, int]]:
        """Each planet with each seat that has a Life marker there."""
        return [
            (planet, owner) for planet in self.state.planets for owner, life in enumerate(planet.life) if life
        ]

    def life_moves(self, source: Planet, owner: int) -> Sequence[commands.MoveLife]:
        seat, turn = self._now
        return self._legal(
            commands.MoveLife(
                seat=seat, turn=turn, owner=owner, source=source.tile.name, target=target.tile.name
            )
            for target in self.state.planets
        )

    @property
    def _all_exchanges(self) -> list[commands.Exchange]:
        seat, turn = self._now
        pairs = permutations(RESOURCES, 2)
        return [commands.Exchange(seat=seat, turn=turn, give=give, take=take) for give, take in pairs]

    @property
    def _now(self) -> tuple[int, int]:
        return self.state.active, self.state.turn

    def _legal(self, moves: Iterable[CommandT]) -> list[CommandT]:
        def allowed(move: CommandT) -> bool:
            try:
                self.attempt(self.state, move)
            except RefusalError:
                return False
            return True

        return list(filter(allowed, moves)) if self.my_turn else []
