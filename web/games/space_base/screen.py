"""The regions of the table screen: a row for each player, between the race and the shared boards."""

from companion.games.space_base import SpaceBase
from companion.games.space_base.views.seat import paid_sectors, sectors
from companion.games.space_base.views.types import SpaceBaseView, Standing
from web.games.pages import Viewpoint
from web.games.space_base.coach import screen_line
from web.games.space_base.parts import counters_in, headline
from web.regions import Region, Regions, region, whole
from web.roster import phoneless_seats, roster

_SCREEN, _BOARDS, _CONSOLE = (f"space_base/{name}.html" for name in ("screen", "boards", "console"))


def screen(at: Viewpoint) -> Regions:
    view: SpaceBaseView = at.view
    badges = roster(at.game).badges
    regions = {
        "headline": region(_SCREEN, "banner", headline(view, badges), view.round),
        "table-notices": region(_SCREEN, "notices", view.notices, view.buttons),
    }
    if view.phase == "setup":
        return regions | {"board": whole("space_base/setting_up.html")}
    players = sorted(view.standings, key=lambda player: player.rank if view.winners else player.seat)
    seats = [player.seat for player in players]
    regions["board"] = region(_SCREEN, "layout", seats)
    regions["sums"] = region(_SCREEN, "sums", () if view.winners else view.dice or ())
    if line := screen_line(at):
        regions["coach"] = line
    if not view.dice_only:
        regions["race"] = region(_BOARDS, "race", [player.goods.vp for player in view.standings], badges)
    if view.track and not view.winners:
        regions["track"] = region(_BOARDS, "track", view.track)
    if view.shipyard and not view.winners:
        regions["shipyard"] = region(_BOARDS, "shipyard", view.shipyard)
    if view.winners:
        regions["moment"] = region(_SCREEN, "victory", view.headline, view.winners, badges)
    elif view.event:
        regions["moment"] = region(_SCREEN, "event", view.event, at.game.rules.names, badges)
    for player in players:
        regions |= _player(at, player)
    return regions


def _player(at: Viewpoint, player: Standing) -> dict[str, Region]:
    game, view, seat, seated = at.game, at.view, player.seat, roster(at.game)
    assert isinstance(game.rules, SpaceBase)
    context = game.rules.context(game.state)
    told = game.instructions(seat) if seat in phoneless_seats(game) and not game.practice else None
    behind = bool(told and (told.lasting or told.steps))
    over = bool(view.winners)
    paid = paid_sectors(context, seat) if view.dice and not over else ()
    total = {} if over or view.dice_only else game.total(seat)
    row = player, seated.badges[seat], counters_in(view), paid, over, behind, at.actor.may_play(seat)
    return {
        f"player-{seat}": region(_SCREEN, "player", *row),
        f"gain-{seat}": region(_SCREEN, "gain", player.name, total, game.total_turn if total else 0),
        f"tiles-{seat}": region(_CONSOLE, "tiles", sectors(context, seat)),
    }
