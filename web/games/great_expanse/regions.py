"""The regions of The Great Expanse's phone and table screen."""

from functools import partial

from companion.games.great_expanse.view import GreatExpanseView
from web.games.pages import Viewpoint
from web.regions import Region, Regions, region
from web.roster import roster, told

_part = partial(region, "great_expanse/parts.html")
_phone = partial(region, "great_expanse/phone.html")
_screen = partial(region, "great_expanse/screen.html")


def phone(at: Viewpoint) -> Regions:
    view: GreatExpanseView = at.view
    game, seat, state = at.game, at.seat, view.state
    assert seat is not None
    names, badges, me = game.rules.names, roster(game).badges, state.players[seat]
    held, moved = view.supplies[seat].held, told(game, seat).counters
    regions = {
        **_shared(view),
        "seat": _phone("seat", seat, f"{state.turn} {me.owed > 0} {view.over}"),
        f"turn-{seat}": _part("turn", state.active, state.winners, view.my_turn, names, badges),
        f"holdings-{seat}": _phone("holdings", held, moved, {} if view.over else game.total(seat)),
        f"asked-{seat}": _phone("asked", seat, me),
        f"actions-{seat}": _phone("actions", view, names, badges),
        f"dock-{seat}": _phone("dock", view),
        "standings": _part("standings", view.supplies, names, badges),
        "planet-list": _part("planet_list", state.planets, names, badges, not view.over),
    }
    if not view.over:
        regions["centre"] = _part("centre", view.centre)
    if (entry := game.recent[0]).move and not (view.my_turn or view.setting_up or view.over):
        regions["latest"] = _phone("latest", entry.notes[0])
    return regions


def screen(at: Viewpoint) -> Regions:
    view: GreatExpanseView = at.view
    game, state, seated = at.game, view.state, roster(at.game)
    names, badges = game.rules.names, seated.badges
    regions = {
        **_shared(view),
        "board": _screen("board", len(names)),
        "headline": _part("turn", state.active, state.winners, False, names, badges),
        "star": _screen("star", view.centre),
        "win": _screen("win", state.winners, names, badges),
    }
    if state.planets or not view.setting_up:
        regions["planets"] = _screen("planets", state.planets, names, badges)
    for supply in view.supplies:
        seat = supply.seat
        playable = at.actor.may_play(seat)
        behind = seated.holders[seat] is None and bool(told(game, seat).steps)
        regions[f"player-{seat}"] = _screen(
            "player", supply, names[seat], badges[seat], game.total(seat), playable, behind
        )
    return regions


def _shared(view: GreatExpanseView) -> dict[str, Region]:
    regions = {}
    if view.setting_up and not view.state.planets:
        regions["set-up"] = _part("set_up_card", view.setup)
    if view.replaces_planet:
        regions["last-turn"] = _part("last_turn")
    return regions
