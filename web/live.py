"""The stream that keeps a page current. Each event is the whole live region, so none can be missed."""

import json
from collections.abc import Callable, Iterator
from time import monotonic

from flask import Blueprint, Response, abort, request, stream_with_context
from flask.blueprints import BlueprintSetupState

from companion.games.messages import RefusalError, say
from companion.table.history.snapshot import GameSnapshot
from companion.table.table import TableState
from web.access import Rank, for_players, visitor
from web.drawing import draw, phone_viewpoint, screen_viewpoint
from web.errors import RejectedError
from web.games.pages import Viewpoint
from web.presence import MOST_STREAMS as MOST_STREAMS
from web.presence import Lease, Presence, presence
from web.roster import RosterCache
from web.services import services

_LIFETIME_SECONDS = 60  # a phone that vanishes never says so, and would keep its thread for ever
_HEARTBEAT_SECONDS = 5
_GLANCE_SECONDS = {"phone": 1.0, "screen": 0.2}

VIEWPOINTS: dict[str, Callable[[GameSnapshot], Viewpoint]] = {
    "phone": phone_viewpoint,
    "screen": screen_viewpoint,
}

blueprint = Blueprint("live", __name__)


@blueprint.record_once
def _equip(setup: BlueprintSetupState) -> None:
    extensions = setup.app.extensions
    extensions.update(presence=Presence(), rosters=RosterCache(extensions["companion"].table.documents))


@blueprint.get("/live/<page>")
@for_players
def stream(page: str) -> Response:
    if page not in VIEWPOINTS:
        abort(404)
    slots = presence()
    lease = slots.acquire(visitor().phone)
    if lease is None:
        raise RejectedError(say("Too many pages are open on this table. Close one."), 503)
    response = Response(stream_with_context(_events(page, lease)), mimetype="text/event-stream")
    response.call_on_close(lambda: slots.release(lease))
    return response


def _events(page: str, lease: Lease) -> Iterator[str]:
    given = services()
    hung_up = request.environ.get("companion.hung_up", lambda: False)
    snapshot = given.table.snapshot
    sent: dict[str, str] = {}
    drawn = None
    opened = beaten = monotonic()
    yield "retry: 250\n\n"
    while monotonic() - opened < _LIFETIME_SECONDS and not hung_up() and not given.closing.is_set():
        if not presence().renew(lease):
            return
        game = snapshot.game
        if game is None or game.id != request.args.get("game", type=int) or visitor().rank < Rank.PLAYER:
            yield _event("reload", "")
            return
        events = {"strip": json.dumps(given.strip())} if page == "screen" else {}
        connected = presence().connected()
        if (snapshot.version, connected) != drawn:
            events |= _views(page, game, snapshot, first=drawn is None)
            drawn = snapshot.version, connected
        if changed := {name: data for name, data in events.items() if sent.get(name) != data}:
            sent |= changed
            yield "".join(_event(name, data) for name, data in changed.items())
        if monotonic() - beaten > _HEARTBEAT_SECONDS:
            beaten = monotonic()
            yield _event("beat", "")
        snapshot = given.table.wait(snapshot.version, _GLANCE_SECONDS[page])


def _views(page: str, game: GameSnapshot, snapshot: TableState, *, first: bool) -> dict[str, str]:
    at = VIEWPOINTS[page](game)
    views = {"view": draw(f"parts/{page}.html", at, snapshot)}
    if first and (gains := _gains_since(at, request.args.get("since", type=int))):
        views["away"] = draw("parts/away.html", at, snapshot, gains=gains)
    return views


def _gains_since(at: Viewpoint, entry: int | None) -> dict[str, int]:
    if entry is None or at.seat is None:
        return {}
    try:
        return at.game.changes_since(entry).get(at.seat, {})
    except RefusalError:  # the phone remembers a log that a restore has replaced
        return {}


def _event(name: str, data: str) -> str:
    lines = data.replace("\r", "").replace("\n", "\ndata: ")
    return f"event: {name}\ndata: {lines}\n\n"
