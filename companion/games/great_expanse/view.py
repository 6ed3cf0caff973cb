"""All that the pages show. A move is offered only if the rules would take it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import TypeVar

from companion.games.great_expanse import commands, cores, turns
from companion.games.great_expanse.resources import RESOURCES
from companion.games.great_expanse.state import (
    GreatExpanseConfig,
    GreatExpanseSetup,
    GreatExpanseState,
    Planet,
    Tile,
)
from companion.games.messages import Message, RefusalError

CommandT = TypeVar("CommandT", bound=commands.ExpanseCommand)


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
    def pool(self) -> int:
        return turns.pool(self.setup, self.state)

    @property
    def last_turn(self) -> bool:
        return turns.is_last_turn(self.state)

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
        present = {planet.tile.name for planet in self.state.planets}
        return sorted(
            (tile for tile in self.config.tiles if tile.name not in present), key=lambda tile: tile.name
        )

    @cached_property
    def exchanges(self) -> Sequence[commands.Exchange]:
        seat, turn = self._now
        return self._legal(
            commands.Exchange(seat=seat, turn=turn, give=give, take=take)
            for give, take in permutations(RESOURCES, 2)
        )

    @cached_property
    def removals(self) -> Sequence[commands.RemoveSpaceTile]:
        seat, turn = self._now
        return self._legal([commands.RemoveSpaceTile(seat=seat, turn=turn)])

    @cached_property
    def redraws(self) -> Sequence[commands.Redraw]:
        seat, turn = self._now
        return self._legal(commands.Redraw(seat=seat, turn=turn, pay=resource) for resource in RESOURCES)

    @cached_property
    def creations(self) -> dict[str, commands.CreateLife]:
        seat, turn = self._now
        moves = (
            commands.CreateLife(seat=seat, turn=turn, planet=planet.tile.name)
            for planet in self.state.planets
        )
        return {move.planet: move for move in self._legal(moves)}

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
