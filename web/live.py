"""The stream that keeps a page current: all of its regions at first, and then those that change."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from threading import Lock
from time import monotonic

from flask import Blueprint, Response, abort, request, stream_with_context
from flask.blueprints import BlueprintSetupState

from companion.games.messages import say
from companion.table.history.snapshot import GameSnapshot
from web.access import Rank, for_players, visitor
from web.drawing import draw_regions, phone_viewpoint, screen_viewpoint
from web.errors import RejectedError
from web.frames import FRAMES
from web.games.pages import Viewpoint
from web.presence import Lease, Presence, presence
from web.regions import Renderer
from web.roster import RosterCache
from web.services import services

_LIFETIME_SECONDS = 60  # a phone that vanishes never says so, and would keep its thread for ever
_HEARTBEAT_SECONDS = 5
_GLANCE_SECONDS = {"phone": 1.0, "screen": 0.2}
_DRAWING = Lock()  # side by side, pages would all be late, and each would work out the shared parts

VIEWPOINTS: dict[str, Callable[[GameSnapshot], Viewpoint]] = {
    "phone": phone_viewpoint,
    "screen": screen_viewpoint,
}

blueprint = Blueprint("live", __name__)


@blueprint.record_once
def _equip(setup: BlueprintSetupState) -> None:
    extensions = setup.app.extensions
    rosters = RosterCache(extensions["companion"].table.documents)
    # Views can hold on to their game, so each game starts a new renderer.
    renderer_of = lru_cache(maxsize=1)(lambda game: Renderer())
    extensions.update(presence=Presence(), renderer_of=renderer_of, rosters=rosters)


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
            yield _event("reload")
            return
        yield from feed.news(game, snapshot.version)
        if monotonic() - beaten > _HEARTBEAT_SECONDS:
            beaten = monotonic()
            yield _event("beat")
        snapshot = given.table.wait(snapshot.version, _GLANCE_SECONDS[page])


class _Feed:
    """Remembers what one page has been sent."""

    def __init__(self, page: str) -> None:
        self._page = page
        self._sent: dict[str, str] = {}
        self._drawn: object = None
        self._strip = ""

    def news(self, game: GameSnapshot, version: int) -> Iterator[str]:
        # A phone's comings and goings change the list of seats, though not the table's version.
        now = version, presence().connected()
        if now != self._drawn:
            self._drawn = now
            yield _event("regions", *self._changed_regions(game))
        if self._page == "screen" and (strip := _strip(game)) != self._strip:
            self._strip = strip
            yield _event("strip", strip)

    def _changed_regions(self, game: GameSnapshot) -> list[str]:
        with _DRAWING:
            at = VIEWPOINTS[self._page](game)
            page = draw_regions(FRAMES[self._page](at), "view", at)
        lines = [f"{name} {html}" for name, html in page.items() if html != self._sent.get(name, "")]
        self._sent.update(page)
        return lines


def _strip(game: GameSnapshot) -> str:
    """Empty where there is no strip to draw. The demo pretends to have one."""
    if not game.practice and services().devices.lights.settings.output == "none":
        return ""
    names = game.rules.names
    labels = [
        (first, count, names[owner] if isinstance(owner, int) else "")
        for first, count, owner in services().devices.lights.labels
    ]
    return json.dumps({"pixels": services().strip(), "labels": labels})


def _event(name: str, *lines: str) -> str:
    data = "\ndata: ".join(lines)
    return f"event: {name}\ndata: {data}\n\n"
