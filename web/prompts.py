"""The regions in which the table itself speaks, whatever the game. A game's layout gives each its slot."""

from vision.worker import CameraState
from web.dice.prompts import is_earlier, tray_notice
from web.games.pages import GamePages, Viewpoint
from web.regions import Region, region, whole
from web.roster import phoneless_seats, told
from web.services import services

_WATCHING = (CameraState.WATCHING, CameraState.MOVING)


def prompts(pages: GamePages, at: Viewpoint) -> dict[str, Region]:
    """For a seat's page, or the table screen's. Most have nothing to say most of the time."""
    game, seat, given = at.game, at.seat, services()
    snapshot, worker = given.table.snapshot, given.worker.status
    regions = {
        "trouble": region("prompts.html", "trouble", pages, snapshot.trouble, worker, seat is not None)
    }
    if not at.past:
        regions["notices"] = region("prompts.html", "notice", tray_notice(snapshot, game))
        regions["moves"] = _moves(pages, at)
    if pages.uses_dice and (worker.sees or snapshot.paused):
        regions["pause"] = region("prompts.html", "pause_button", snapshot.paused)
    if (game.tray.queries or game.tray.waiting) and not at.past:
        regions["queries"] = region("prompts.html", "queries", pages, game)
    if not at.past and (earlier := [query for query in game.tray.queries[::-1] if is_earlier(game, query)]):
        regions["earlier-queries"] = region("prompts.html", "earlier_queries", pages, game, earlier)
    if game.is_to_throw(seat):
        watching = worker.state in _WATCHING and not (worker.calibrating or snapshot.paused)
        regions["throw"] = region("prompts.html", "throw", pages, game, watching, seat, at.actor)
    if worker.sees:
        regions["zone-offer"] = whole("parts/zone_offer.html")
    if game.status.over:
        regions["review"] = region("prompts.html", "review", game)
    return regions


def _moves(pages: GamePages, at: Viewpoint) -> Region:
    game = at.game
    if at.seat is not None:
        return region("history/moves.html", "instructions", pages, at.seat, at.told, False)
    phoneless = [(seat, told(game, seat)) for seat in phoneless_seats(game)]
    return region("history/moves.html", "on_screen", pages, told(game, None), phoneless)
