"""After the game: VP over time, how the dice fell, and who was lucky."""

from collections import Counter
from collections.abc import Iterable

from companion.games.space_base.chances import FACES, ROLLS, THROWS
from companion.games.space_base.play import allocating
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.state import Pair
from companion.games.space_base.views.odds import sector_goods
from companion.games.space_base.views.sheet_types import Review, SeatReview, Tally


def review(history: Iterable[RulesContext]) -> Review:
    """`history` runs from the start of a game, with the state after each command that still stands."""
    landed: dict[int, RulesContext] = {}
    vp: dict[int, list[int]] = {}
    game = None
    for game in history:
        state, turn = game.state, game.turn
        vp[turn.number] = [seat.goods.vp for seat in state.seats]
        if turn.dice and (turn.number not in landed or landed[turn.number].turn.roll_id != turn.roll_id):
            landed[turn.number] = game
        elif not turn.dice and not turn.rerolls and turn.number - 1 in vp and turn.number not in landed:
            vp[turn.number - 1] = vp[turn.number]  # a purchase may score and end the turn in one command
    if game is None:
        raise ValueError("a game has at least its starting state")
    thrown = [played for played in landed.values() if not played.turn.set_dice]
    rolls = [played.turn.dice for played in thrown if played.turn.dice]
    faces, sums = Counter(face for dice in rolls for face in dice), Counter(map(sum, rolls))
    throws = Counter(map(sum, THROWS))
    return Review(
        turns=game.turn.number,
        winners=game.state.winners,
        seats=tuple(_seat(game, index, vp, thrown) for index in game.seats),
        faces=tuple(Tally(face, faces[face], len(rolls) / 3) for face in FACES),
        sums=tuple(
            Tally(total, sums[total], len(rolls) * throws[total] / len(THROWS)) for total in sorted(throws)
        ),
        doubles=sum(first == second for first, second in rolls),
    )


def _seat(game: RulesContext, index: int, vp: dict[int, list[int]], thrown: list[RulesContext]) -> SeatReview:
    scores = [0]
    for turn in range(game.turn.number + 1):
        scores.append(vp[turn][index] if turn in vp else scores[-1])
    luck = [_luck(played, index) for played in thrown]
    return SeatReview(
        name=game.name(index),
        vp=tuple(scores[1:]),
        earned=game.seat(index).earned,
        rolled=sum(rolled for rolled, _ in luck),
        expected=sum(expected for _, expected in luck),
    )


def _luck(game: RulesContext, index: int) -> tuple[float, float]:
    """The worth of the roll that came, and of the average roll, on the console as it then was."""
    roll = allocating.turn_roll(game, index)
    position = allocating.position_before(game, index, roll) if roll else None
    if roll is None or position is None:
        return 0, 0
    worth = [0, *(goods.worth for goods in sector_goods(position))]

    def best(dice: Pair) -> int:
        return max(worth[dice[0]] + worth[dice[1]], worth[sum(dice)])

    return best(roll.dice), sum(probability * best(dice) for dice, probability in ROLLS.items())
