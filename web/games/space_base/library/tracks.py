"""The three neuromycelia tracks, entered on one page and saved together."""

from collections.abc import Mapping

from flask import Response, request, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.games.space_base import SpaceBase
from companion.games.space_base.model.track import Band, Track, band_of
from web.bodies import body, done
from web.games.space_base.library.store import change_library, library_page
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
    return done(go="" if since is None else url_for(".unlocks", since=since), notice=say("Saved."))
