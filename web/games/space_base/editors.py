"""The owner's pages between games: the campaign, the tracks and the cards."""

from collections.abc import Callable, Mapping

from flask import Response, abort, render_template, request, url_for

from companion.games.messages import say, say_count
from companion.games.model import Model
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card, CardId, Story
from companion.games.space_base.cards.spreadsheet import FileError, read_cards, write_cards
from companion.games.space_base.saga import Rule
from companion.games.space_base.setup import SpaceBaseLibrary
from companion.games.space_base.track import STORY_CARD_OF_BAND, Band, Track
from companion.table.errors import MalformedError
from companion.table.storage.documents import library_name
from web.bodies import body, done
from web.games.space_base.site import blueprint, pages
from web.services import services

_LARGEST_SPREADSHEET = 2 * 2**20


class _CampaignChange(Model):
    story: Story | None = None
    switches: Mapping[Rule, bool] = {}


class _TrackChange(Model):
    band: Band
    track: Track | None = None


class _CardChange(Model):
    card: Card


class _CardRemoval(Model):
    card: CardId


@blueprint.get("/campaign")
def campaign() -> str:
    return _page("campaign")


@blueprint.post("/campaign")
def change_campaign() -> Response:
    change = body(_CampaignChange)

    def edit(library: SpaceBaseLibrary) -> SpaceBaseLibrary:
        old = library.campaign
        story = old.story if change.story is None else change.story
        return library.replace(
            campaign=old.replace(story=story, switches={**old.switches, **change.switches})
        )

    _change_library(edit)
    return done(go=None if change.story is None else "", notice=say("Saved."))


@blueprint.get("/tracks")
def tracks() -> str:
    band = request.args.get("players", "2-3")
    if band not in STORY_CARD_OF_BAND:
        abort(404)
    return _page("tracks", band=band, needs=Rule.NEUROMYCELIA)


@blueprint.post("/tracks")
def change_track() -> Response:
    change = body(_TrackChange)

    def edit(library: SpaceBaseLibrary) -> SpaceBaseLibrary:
        entered = {**library.tracks, change.band: change.track}
        return library.replace(tracks={band: track for band, track in entered.items() if track})

    _change_library(edit)
    return done(go="", notice=say("Saved."))


@blueprint.get("/cards")
def cards() -> str:
    return _page("cards")


@blueprint.get("/card")
def card() -> str:
    wanted = request.args.get("id")
    found = next((card for card in _library().revealed_cards if card.id == wanted), None)
    if wanted and not found:
        abort(404)
    return _page("card", card=found)


@blueprint.post("/card")
def save_card() -> Response:
    change = body(_CardChange)
    _change_library(lambda library: library.with_cards([change.card]))
    return done(go=url_for(".cards"), notice=say("Saved."))


@blueprint.post("/card/forget")
def forget_card() -> Response:
    removal = body(_CardRemoval)
    _change_library(lambda library: library.without_card(removal.card))
    return done(go=url_for(".cards"), notice=say("Saved."))


@blueprint.get("/cards.csv")
def export_cards() -> Response:
    headers = {"Content-Disposition": "attachment; filename=space-base-cards.csv"}
    return Response(write_cards(_library().revealed_cards), mimetype="text/csv", headers=headers)


@blueprint.post("/cards.csv")
def import_cards() -> Response:
    request.max_content_length = _LARGEST_SPREADSHEET
    upload = request.files.get("cards")
    if not upload:
        raise MalformedError(say("Choose a CSV file first."))
    try:
        imported = read_cards(upload.read(), _library().all_cards.values())
    except FileError as error:
        message = say(
            "Nothing was imported from %(file)s: %(cause)s", file=upload.filename or "", cause=str(error)
        )
        raise MalformedError(message) from error
    _change_library(lambda library: library.with_cards(imported))
    return done(go="", notice=say_count("%(num)s card imported.", "%(num)s cards imported.", len(imported)))


def _page(name: str, **context: object) -> str:
    library = _library()
    return render_template(
        pages.template(name), pages=pages, library=library, campaign=library.campaign, **context
    )


def _library() -> SpaceBaseLibrary:
    return services().table.documents.load(library_name(SpaceBase.id), SpaceBaseLibrary)


def _change_library(edit: Callable[[SpaceBaseLibrary], SpaceBaseLibrary]) -> None:
    services().table.documents.change(library_name(SpaceBase.id), SpaceBaseLibrary, edit)
