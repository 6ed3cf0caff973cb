"""The stream that keeps a page current: the whole page at first, and then only what has changed."""

import json
from collections.abc import Callable, Iterator
from threading import Lock
from time import monotonic, sleep

from flask import Blueprint, Response, abort, get_template_attribute, request, stream_with_context
from flask.blueprints import BlueprintSetupState

from companion.games.messages import say
from companion.table.history.snapshot import GameSnapshot
from companion.table.table import TableState
from web.access import Rank, for_players, visitor
from web.drawing import draw, phone_viewpoint, screen_viewpoint
from web.errors import RejectedError
from web.games.catalogue import PAGES
from web.games.pages import Viewpoint
from web.patches import Patcher
from web.presence import Lease, Presence, presence
from web.roster import RosterCache
from web.services import services

_LIFETIME_SECONDS = 60  # a phone that vanishes never says so, and would keep its thread for ever
_HEARTBEAT_SECONDS = 5
_GLANCE_SECONDS = {"phone": 1.0, "screen": 0.2}
_HEAD_START_SECONDS = 0.004  # for the other phones' totals, before any page is drawn
_DRAWING = Lock()  # side by side, pages would all be late, and each would work out the shared parts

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
    lease = slots.acquire(visitor().phone, host=visitor().is_host, plays=page == "phone")
    if lease is None:
        raise RejectedError(say("Too many pages are open on this table. Close one."), 503)
    response = Response(stream_with_context(_events(page, lease)), mimetype="text/event-stream")
    response.call_on_close(lambda: slots.release(lease))
    return response


def _events(page: str, lease: Lease) -> Iterator[str]:
    given, slots, feed = services(), presence(), _Feed(page)
    hung_up = request.environ.get("companion.hung_up", lambda: False)
    followed = request.args.get("game", type=int)
    snapshot = given.table.snapshot
    opened = beaten = monotonic()
    yield "retry: 250\n\n"
    while monotonic() - opened < _LIFETIME_SECONDS and slots.renew(lease):
        if hung_up() or given.closing.is_set():
            return
        game = snapshot.game
        if game is None or game.id != followed or visitor().rank < Rank.PLAYER:
            yield _event("reload", "")
            return
        yield from feed.news(game, snapshot)
        if monotonic() - beaten > _HEARTBEAT_SECONDS:
            beaten = monotonic()
            yield _event("beat", "")
        snapshot = given.table.wait(snapshot.version, _GLANCE_SECONDS[page])


class _Feed:
    """Remembers what one page has been sent."""

    def __init__(self, page: str) -> None:
        self._page = page
        self._patcher = Patcher()
        self._drawn: object = None
        self._total: object = None
        self._strip = ""

    def news(self, game: GameSnapshot, snapshot: TableState) -> Iterator[str]:
        # A phone's comings and goings change the list of seats, though not the table's version.
        now = snapshot.version, presence().connected()
        if now != self._drawn:
            self._drawn, at = now, VIEWPOINTS[self._page](game)
            if self._has_new_total(at):
                yield _event("total", _total(at))
                sleep(_HEAD_START_SECONDS)
            with _DRAWING:
                patch = self._patcher.patch(draw(f"parts/{self._page}.html", at, snapshot))
            if patch:
                yield _event("view", patch)
        if self._page == "screen" and (strip := _strip(game)) != self._strip:
            self._strip = strip
            yield _event("strip", strip)

    def _has_new_total(self, at: Viewpoint) -> bool:
        """The total needs no view of the game, so it can go to every phone before any page is drawn."""
        if at.seat is None or not PAGES[at.game.rules.id].one_screen:
            return False
        before, self._total = self._total, at.game.total(at.seat)
        return before not in (None, self._total)


def _total(at: Viewpoint) -> str:
    html = get_template_attribute("turn.html", "total")(PAGES[at.game.rules.id], at.game, at.seat)
    return " ".join(html.split())


def _strip(game: GameSnapshot) -> str:
    names = game.rules.names
    labels = [
        (first, count, names[owner] if isinstance(owner, int) else "")
        for first, count, owner in services().devices.lights.labels
    ]
    return json.dumps({"pixels": services().strip(), "labels": labels})


def _event(name: str, data: str) -> str:
    """The data must be one line."""
    return f"event: {name}\ndata: {data}\n\n"
