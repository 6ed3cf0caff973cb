"""After the game: VP over time, how the dice fell, and who was lucky."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from companion.games.space_base.allocation.position import Position
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.chances import FACES, ROLLS, THROWS
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.state import Pair
from companion.games.space_base.play import allocating
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.views.odds import sector_goods
from companion.games.space_base.views.sheet_types import Review, SeatReview, Tally


class _TurnRoll(NamedTuple):
    """A turn's roll, with its worth to each seat and that of the average roll."""

    roll_id: str
    dice: Pair
    thrown: bool
    luck: list[tuple[float, float]]


class _Prospects:
    """What each roll is worth to a seat. Its console seldom changes, so the last answers are kept."""

    def __init__(self) -> None:
        self._last: dict[bool, tuple[Console, dict[Pair, int], float]] = {}

    def luck(self, game: RulesContext, index: int) -> tuple[float, float]:
        """The worth of the roll that came, and of the average roll, on the console as it then was."""
        roll = allocating.turn_roll(game, index)
        if roll is None:
            return 0, 0
        position = allocating.position_before(game, index, roll)
        console = position.console.replace(forecast=(), green=())
        if position.active not in self._last or self._last[position.active][0] != console:
            self._last[position.active] = console, *_worths(position)
        _, worths, average = self._last[position.active]
        return worths[roll.dice], average


def review(history: Iterable[RulesContext]) -> Review:
    """`history` has the opening state, and at least those after each roll and each turn. None is kept."""
    landed: dict[int, _TurnRoll] = {}
    vp: dict[int, list[int]] = {}
    prospects: defaultdict[int, _Prospects] = defaultdict(_Prospects)
    paid: dict[int, dict[tuple[int, str], Goods]] = {}
    game = None
    for game in history:
        state, turn = game.state, game.turn
        vp[turn.number] = [seat.goods.vp for seat in state.seats]
        paid[turn.number] = {}  # a choice may have replaced what an earlier state of the turn held
        for index, seat in enumerate(state.seats):
            for receipt in seat.receipts:
                paid.setdefault(receipt.turn, {})[index, receipt.id] = receipt.goods
        if turn.dice and (turn.number not in landed or landed[turn.number].roll_id != turn.roll_id):
            luck = [prospects[index].luck(game, index) for index in game.seats]
            landed[turn.number] = _TurnRoll(turn.roll_id, turn.dice, not turn.set_dice, luck)
        elif not turn.dice and not turn.rerolls and turn.number - 1 in vp and turn.number not in landed:
            vp[turn.number - 1] = vp[turn.number]  # a purchase may score and end the turn in one command
    if game is None:
        raise ValueError("a game has at least its starting state")
    thrown = [landing for landing in landed.values() if landing.thrown]
    rolls = [landing.dice for landing in thrown]
    faces, sums = Counter(face for dice in rolls for face in dice), Counter(map(sum, rolls))
    throws = Counter(map(sum, THROWS))
    return Review(
        turns=game.turn.number,
        winners=game.state.winners,
        seats=tuple(_seat(game, index, vp, thrown, _earned(index, paid.values())) for index in game.seats),
        faces=tuple(Tally(face, faces[face], len(rolls) / 3) for face in FACES),
        sums=tuple(
            Tally(total, sums[total], len(rolls) * throws[total] / len(THROWS)) for total in sorted(throws)
        ),
        doubles=sum(first == second for first, second in rolls),
    )


def _seat(
    game: RulesContext, index: int, vp: dict[int, list[int]], thrown: list[_TurnRoll], earned: Goods
) -> SeatReview:
    scores = [0]
    for turn in range(game.turn.number + 1):
        scores.append(vp[turn][index] if turn in vp else scores[-1])
    luck = [landing.luck[index] for landing in thrown]
    return SeatReview(
        name=game.name(index),
        vp=tuple(scores[1:]),
        earned=earned,
        rolled=sum(rolled for rolled, _ in luck),
        expected=sum(expected for _, expected in luck),
    )


def _earned(index: int, turns: Iterable[Mapping[tuple[int, str], Goods]]) -> Goods:
    own = (goods for paid in turns for (seat, _), goods in paid.items() if seat == index)
    return reduce(Goods.plus, own, Goods())


def _worths(position: Position) -> tuple[dict[Pair, int], float]:
    """The most that each throw pays, and their average."""
    worth = [0, *(goods.worth for goods in sector_goods(position))]
    best = {(one, other): max(worth[one] + worth[other], worth[one + other]) for one, other in THROWS}
    return best, sum(probability * best[dice] for dice, probability in ROLLS.items())
