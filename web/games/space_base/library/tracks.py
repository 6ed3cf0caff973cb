"""The three neuromycelia tracks, entered on one page and saved together."""

from collections.abc import Mapping

from flask import Response, request, url_for

from companion.games.messages import Message, say
from companion.games.model import Model
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.commands import AdjustTable
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.track import Band, Track, band_of
from web.access import visitor
from web.bodies import body, done
from web.games.space_base.library.store import change_library, context_of, game_in_progress, library_page
from web.games.space_base.site import blueprint
from web.services import services


class _TrackChange(Model):
    tracks: Mapping[Band, Track | None] = {}


@blueprint.get("/tracks")
def tracks() -> str:
    last = services().table.last_setup(SpaceBase)
    return library_page("tracks", band=band_of(len(last.names) if last else 2))


@blueprint.post("/tracks")
def change_tracks() -> Response:
    change, since = body(_TrackChange), request.args.get("since", type=int)
    change_library(lambda library: library.with_tracks(change.tracks))
    notice = lay_track(change.tracks) or say("Saved.")
    return done(go="" if since is None else url_for(".unlocks", since=since), notice=notice)


def lay_track(saved: Mapping[Band, Track | None]) -> Message | None:
    """Give the game on the table its new track if nobody has rolled yet, and say which track it has."""
    game = game_in_progress()
    if game is None or Rule.NEUROMYCELIA not in (context := context_of(game)).rules:
        return None
    track = saved.get(band_of(len(game.rules.names)))
    if track is None or track == context.track:
        return None
    if game.status.turn > 1 or game.dice:
        return say("Saved for the next game. To change this one's track, use Adjust in its menu.")
    services().table.submit(AdjustTable(track=track), visitor().actor(game), game=game.id)
    return say("Saved. The game on the table uses this track.")
