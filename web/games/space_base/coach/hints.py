"""One line for a newcomer about each rule that first games get wrong."""

from collections.abc import Iterator

from companion.games.messages import Message, say
from web.games.pages import Viewpoint
from web.games.space_base.coach.preferences import change_pupil, pupil
from web.games.space_base.seats import Seated

_HINTS = {
    "buying": say("Buying a card takes all your credits, whatever it costs. Passing keeps them."),
    "dice": say("Take each die as its own sector, or add them up and take that one sector."),
    "colours": say("Blue boxes pay on your own rolls. Red ones, once deployed, pay on everyone else's."),
    "income": say("Income is a floor: when your turn ends, credits below it rise to meet it."),
}


def hint(at: Viewpoint) -> Message | None:
    """Each lasts for the first turn in which it applies and the phone is awake to draw it."""
    learner, now = pupil(at), (at.game.id, at.game.status.turn)
    if not learner.hints:
        return None
    due = [name for name in _applying(at) if learner.shown.get(name, now) == now]
    if not due:
        return None
    name = next((name for name in due if name in learner.shown), due[0])
    if name not in learner.shown:
        change_pupil(at, shown={**learner.shown, name: now})
    return _HINTS[name]


def _applying(at: Viewpoint) -> Iterator[str]:
    """The most urgent first."""
    game, index = Seated.of(at)
    seat, mine, rolled = game.seat(index), game.is_active(index), game.turn.dice is not None
    if mine and rolled and not game.turn.bought:
        yield "buying"
    if rolled:
        yield "dice"
    if not mine and rolled and (seat.console.deployed or game.setup.dice_only):
        yield "colours"
    if seat.goods.income and game.turn.number:
        yield "income"
