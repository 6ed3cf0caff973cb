"""The coach's one line on the phone and on the table screen: the most pressing thing that it has to say."""

from companion.games.space_base.play import shipyard
from companion.games.space_base.play.context import RulesContext
from web.games.pages import Viewpoint
from web.games.space_base.coach.advice import one_tap
from web.games.space_base.coach.hints import hint
from web.games.space_base.coach.preferences import is_advised, marked_card, pupil
from web.games.space_base.seats import Seated, context_of, shopper
from web.regions import Region, region

_LINES = "space_base/coach/lines.html"


def phone_line(at: Viewpoint) -> Region | None:
    game, seat = Seated.of(at)
    if (player := game.seat(seat).player) != "person":
        return region(_LINES, "away", seat, player)
    if purchase := _purchase(at):
        return purchase
    if taken := _taken(game):
        return taken
    if text := hint(at):
        return region(_LINES, "hint", text)
    if game.turn.number or game.setup.in_progress or shipyard.gaps(game):
        return _refill(game)
    return region(_LINES, "hints_on_offer", seat, pupil(at).hints)


def screen_line(at: Viewpoint) -> Region | None:
    game = context_of(at)
    return None if game.state.winners else _taken(game) or _refill(game)


def _purchase(at: Viewpoint) -> Region | None:
    if not ((card := marked_card(at)) and is_advised(at)):
        return None
    game, seat = seated = Seated.of(shopper(at))
    spending = game.is_active(seat) and game.turn.dice and not game.turn.closed
    purchase = one_tap(seated, card) if spending else None
    return purchase and region(_LINES, "purchase", purchase)


def _taken(game: RulesContext) -> Region | None:
    if not (game.state.shipyard and (taken := game.state.shipyard.taken)):
        return None
    last = taken[-1]
    return region(_LINES, "taken", game.name(last.seat), game.cards[last.card], last.on_show, len(taken) - 1)


def _refill(game: RulesContext) -> Region | None:
    gaps = shipyard.gaps(game)
    return region(_LINES, "refill", gaps) if gaps else None
