"""The regions in which the table itself speaks, whatever the game. A game's layout gives each its slot."""

from web.games.pages import GamePages, Viewpoint
from web.regions import Region, region, whole
from web.services import services


def prompts(pages: GamePages, at: Viewpoint) -> dict[str, Region]:
    """For a seat's page, or the table screen's. Most have nothing to say most of the time."""
    game, seat, given = at.game, at.seat, services()
    snapshot, worker = given.table.snapshot, given.worker.status
    regions = {
        "trouble": region("prompts.html", "trouble", pages, snapshot.trouble, worker, seat is not None)
    }
    if game.tray.queries or game.tray.later_throws:
        regions["queries"] = region("prompts.html", "queries", pages, game)
    if (asked := game.awaited_roll) and (seat is None or asked.seat in (None, seat)):
        regions["throw"] = region("prompts.html", "throw", pages, game, worker, seat, at.actor)
    if worker.sees:
        regions["zone-offer"] = whole("parts/zone_offer.html")
    if game.status.over:
        regions["review"] = region("prompts.html", "review", game)
    return regions
