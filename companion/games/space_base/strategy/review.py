"""The story of a game: each seat's chance of winning, and what moved it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.games.commands import Command, Roll
from companion.games.space_base.model.commands import Begin, Buy, ClaimHit, DraftShips, SeatCommand
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.strategy.advice import rank
from companion.games.space_base.strategy.chances import Standings, chances
from companion.games.space_base.strategy.purchases import offers

_LUCK = (Roll, ClaimHit, DraftShips, Begin)


class Purchase(NamedTuple):
    turn: int
    card: str
    gain: float
    """In chance of winning, against saving up."""


class SeatReview(NamedTuple):
    """Its first chance, plus `dice`, `choices` and `rivals`, is its last."""

    chances: tuple[float, ...]
    """At the end of each turn. Turn 0, the set-up, has everybody level."""
    dice: float
    """What rolls did to its chance, as the default paid them, with the opening draw."""
    choices: float
    rivals: float
    """What the other seats' choices did."""
    best: Purchase | None
    worst: Purchase | None
    """`None` with fewer than two purchases."""


class Review(NamedTuple):
    turns: tuple[int, ...]
    seats: tuple[SeatReview, ...]


def review(history: Iterable[tuple[Command | None, RulesContext]]) -> Review:
    """`history` has the opening state, and then each command with the state after it. None is kept."""
    steps = iter(history)
    _, before = next(steps)
    was = chances(before)
    by_turn = {before.turn.number: was}
    moved: defaultdict[tuple[int, str], float] = defaultdict(float)
    purchases: defaultdict[int, list[Purchase]] = defaultdict(list)
    for command, game in steps:
        now = chances(game)
        for seat in game.seats:
            moved[seat, _cause(command, seat)] += now[seat] - was[seat]
        if isinstance(command, Buy) and (purchase := _purchase(before, command)):
            purchases[command.seat].append(purchase)
        # A roll can end the turn before it, and a Pass begins the next.
        if turn := game.turn.number if isinstance(command, Roll) else before.turn.number:
            by_turn[turn] = now
        before, was = game, now

    def seat_review(seat: int) -> SeatReview:
        ranked = sorted(purchases[seat], key=lambda purchase: purchase.gain)
        return SeatReview(
            tuple(each[seat] for each in by_turn.values()),
            dice=moved[seat, "dice"],
            choices=moved[seat, "choices"],
            rivals=moved[seat, "rivals"],
            best=ranked[-1] if ranked else None,
            worst=ranked[0] if len(ranked) > 1 else None,
        )

    return Review(tuple(by_turn), tuple(map(seat_review, before.seats)))


def _cause(command: Command | None, seat: int) -> str:
    if isinstance(command, _LUCK):
        return "dice"
    return "choices" if isinstance(command, SeatCommand) and command.seat == seat else "rivals"


def _purchase(game: RulesContext, command: Buy) -> Purchase | None:
    """The turn's own, of a card whose figures are known."""
    seat, pick = command.seat, command.pick
    standings = Standings(game, seat, bought=True)
    if command.task or not pick.card or seat not in standings.holdings:
        return None
    bought = [
        offer
        for offer in offers(game, seat, [pick.card], [pick.card] * command.token)
        if pick.sector in (None, offer.spot.sector)
    ]
    ranked = rank(standings.evaluator(seat), standings.holdings[seat]._replace(owed=()), bought)
    return next((Purchase(command.turn, each.card, each.gain) for each in ranked if each.card), None)
