"""The regions of ExoBase's phone and table screen."""

from functools import partial

from companion.games.exobase.state import DayPhase
from companion.games.exobase.view import ExoBaseView
from web.access import visitor
from web.games.pages import Viewpoint
from web.regions import Region, Regions, region
from web.roster import roster, told

_part = partial(region, "exobase/parts.html")
_phone = partial(region, "exobase/phone.html")
_screen = partial(region, "exobase/screen.html")


def phone(at: Viewpoint) -> Regions:
    view: ExoBaseView = at.view
    state, named, live = view.state, view.named, not view.verdict
    asks = bool(view.postponed or state.unconfirmed or view.question or view.connecting or view.missing)
    # The page goes back to its top, where rolls and questions are, whenever this changes.
    moment = (
        state.turn,
        state.phase,
        view.busy,
        len(state.postponed),
        len(view.missing),
        view.may_claim,
        live,
    )
    night = state.phase is DayPhase.NIGHT and live and not view.busy
    regions = {
        **_shared(view),
        "seat": _phone("seat", " ".join(map(str, moment)), state.turn, view.placing, live),
        "stores": _phone("stores", view.stores, view.bank, view.energy, told(at.game, 0).counters),
        "crew": _phone("crew", view.founders, state.turn, view.placing, named),
        "sites": _phone("sites", view.sites, view.placing, named),
    }
    if asks:
        regions["question"] = region("exobase/questions.html", "question", view)
    if not state.turn and visitor().own_seats(at.game):  # whoever starts a solo game is seated unasked
        regions["scoring"] = region("parts/seating.html", "scoring", roster(at.game).keeps_score[0], True)
    if view.placing:
        regions["rows"] = _phone("rows", view.builds, view.tasks, named)
    if night:
        regions["night"] = _phone("night", view.founders, view.why_no_rest, state.turn, named)
    if view.may_claim:
        regions["claim"] = _phone("claim", view.score)
    if live and state.turn:
        regions["today"] = _phone("today", at.game.total(0), at.game.total_turn)
    if live:
        ends = state.phase if view.placing or night or not (state.turn or asks) else None
        regions["dock"] = _phone("dock", state.turn, ends, view.days_left, view.hab.standing)
        regions["abilities"] = _phone("abilities", view.founders, state.turn, named)
        regions["goal"] = _phone("goal", view.calendar, view.station, view.capacity, named)
        regions["latest"] = _latest(at)
    return regions


def screen(at: Viewpoint) -> Regions:
    view: ExoBaseView = at.view
    game, name = at.game, at.game.rules.names[0]
    asked = view.postponed or view.question
    roll = None if at.actor.may_play(0) else game.awaited_roll
    waiting = view.named(asked.text) if asked else roll and roll.title
    copying = bool(view.missing or view.connecting)
    regions = {
        **_shared(view),
        "board": _screen("board"),
        "headline": _screen("headline", view.calendar),
        "player": _screen("player", name, roster(game).badges[0], at.actor.may_play(0)),
        "time-track": _part("time_track", view.calendar),
        "tracks": _screen("tracks", view.stores, view.bank, view.energy, game.total(0), game.total_turn),
        "founders": _part("founders", view.founders, view.named),
        "waiting": _screen("waiting", waiting, name if copying else None),
        "base": _part("base", view.sites, view.named),
        "latest": _latest(at),
        "win": _screen("win", view.verdict if game.status.winners else None),
    }
    if roster(game).holders[0] is None and at.actor.may_play(0):
        regions["seat-moves"] = region("history/moves.html", "instructions", None, 0, told(game, 0), False)
    return regions


def _shared(view: ExoBaseView) -> dict[str, Region]:
    regions = {"day": _part("day", view.calendar)}
    if view.verdict and not view.postponed:
        regions["verdict"] = _part("verdict", view.verdict, view.state.ending == "won")
    if view.hazard and not view.verdict:
        regions["hazard"] = _part("hazard", view.state.hazard, view.hazard)
    return regions


def _latest(at: Viewpoint) -> Region:
    entry = at.game.recent[0]
    return _part("latest", entry.notes if entry.id > 1 and entry.move else ())
