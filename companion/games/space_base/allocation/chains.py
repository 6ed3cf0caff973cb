"""Where the arrows from one allocated sector can lead."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

from companion.games.space_base.allocation import costs
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.scale import Scale
from companion.games.space_base.allocation.vectors import WIDTH
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model.allocation import Hop, Leg
from companion.games.space_base.model.fleet import Spot

BREADTH = 600
"""The most half-followed chains kept at a time, cheapest first. It bounds the search on any console."""

_Hop = tuple[str, Icon, int]


class Chain(NamedTuple):
    gain: int
    need: int
    visits: int
    """A count for each watched card, of how often it is collected."""
    sector: int
    steps: tuple[_Hop, ...] = ()

    @property
    def leg(self) -> Leg:
        hops = tuple(Hop(card=card, arrow=arrow, sector=sector) for card, arrow, sector in self.steps)
        return Leg(sector=self.sector, hops=hops)


class _Stop(NamedTuple):
    bit: int
    gain: int
    visits: int
    arrows: tuple[int, ...]


class _Landing(NamedTuple):
    stop: _Stop
    need: int
    step: _Hop


# The spots collected so far, as bits; the arrows yet to follow; and the shifts used.
_Progress = tuple[int, tuple[int, ...], int]


class Chains:
    """Follows arrows one at a time, merging chains that have reached the same spots at the same cost."""

    def __init__(self, position: Position, scale: Scale, power: int, watched: Sequence[str]) -> None:
        self._position = position
        self._scale = scale
        self._power = power
        self._watched = {card: 1 << WIDTH * field for field, card in enumerate(watched)}
        self._stops: dict[Spot, _Stop] = {}
        self._arrows: list[tuple[Spot, str, Icon]] = []
        self._landings: dict[int, list[_Landing]] = {}

    def starting(self, sector: int, budget: int = 0) -> list[Chain]:
        """The chains from a sector whose shifts the budget covers."""
        first = self._stop(self._position.start(sector))
        if not first.arrows:
            return [Chain(first.gain, 0, first.visits, sector)]
        layer = {(first.bit, first.arrows, 0): Chain(first.gain, 0, first.visits, sector)}
        finished = []
        while layer:
            following: dict[_Progress, Chain] = {}
            for progress, chain in layer.items():
                if progress[1]:
                    following.update(self._advance(progress, chain, budget))
                else:
                    finished.append(chain)
            if len(following) > BREADTH:
                following = dict(nsmallest(BREADTH, following.items(), key=self._promise))
            layer = following
        return finished

    def _advance(self, progress: _Progress, chain: Chain, budget: int) -> Iterator[tuple[_Progress, Chain]]:
        seen, (arrow, *waiting), spent = progress
        lands_free = False
        for stop, shift, step in self._landings_of(arrow):
            if not seen & stop.bit and (not shift or costs.covers(budget, spent + shift)):
                lands_free |= not shift
                need = spent + shift
                yield (
                    (seen | stop.bit, tuple(sorted((*waiting, *stop.arrows))), need),
                    Chain(
                        chain.gain + stop.gain,
                        need,
                        chain.visits + stop.visits,
                        chain.sector,
                        (*chain.steps, step),
                    ),
                )
        if not lands_free:
            yield (seen, tuple(waiting), spent), chain

    @staticmethod
    def _promise(entry: tuple[_Progress, Chain]) -> tuple[int, int]:
        (seen, _, spent), _ = entry
        return costs.size(spent), -seen.bit_count()

    def _stop(self, spot: Spot) -> _Stop:
        if spot not in self._stops:
            known = len(self._arrows)
            self._arrows += [(spot, card, arrow) for card, arrow in self._position.arrows(spot)]
            watched = self._position.paying(spot) if self._watched else ()
            self._stops[spot] = _Stop(
                bit=1 << 2 * spot.sector + spot.deployed,
                gain=self._scale.gain(spot),
                visits=sum([self._watched.get(card.id, 0) for card, _ in watched]),
                arrows=tuple(range(known, len(self._arrows))),
            )
        return self._stops[spot]

    def _landings_of(self, arrow: int) -> list[_Landing]:
        if arrow not in self._landings:
            origin, card, icon = self._arrows[arrow]
            reachable = [
                _Landing(self._stop(spot), costs.arrow_shift(shift), (card, icon, spot.sector))
                for spot, shift in self._position.landings(origin, icon).items()
                if costs.covers(self._power, costs.arrow_shift(shift))
            ]
            self._landings[arrow] = [landing for landing in reachable if any(landing.stop[1:])]
        return self._landings[arrow]
