"""The library as files: a box for another table, and a spreadsheet."""

from io import BytesIO

from flask import Response, request, send_file, url_for

from companion.games.messages import say, say_count
from companion.games.space_base.cards.spreadsheet import FileError, differences, write_cards
from companion.games.space_base.library.box import LARGEST_FILE, Import, read_import, write_box
from companion.games.validation import FieldError, InputError
from web.bodies import done
from web.games.space_base.library.store import change_library, library_page, load_library
from web.games.space_base.library.tracks import lay_track
from web.games.space_base.site import blueprint


@blueprint.get("/share")
def share() -> str:
    return library_page("share")


@blueprint.get("/box.json")
def export_box() -> Response:
    return _download(write_box(load_library()), "space-base-box.json")


@blueprint.get("/cards.csv")
def export_cards() -> Response:
    return _download(write_cards(load_library().revealed_cards), "space-base-cards.csv")


@blueprint.post("/import/preview")
def preview_import() -> str:
    """The file stays on the phone until it is imported, so that the page holds nothing that is locked."""
    return library_page("preview", changes=_uploaded(), differences=differences)


@blueprint.post("/import")
def import_file() -> Response:
    changes, keep_own = _uploaded(), request.form.get("keep") == "own"
    library = change_library(lambda library: changes.applied_to(library, keep_own=keep_own))
    lay_track({band: library.tracks.get(band) for band in changes.tracks})
    count = sum(not (keep_own and update.replaces_own) for update in changes.updates)
    return done(go=url_for(".cards"), notice=say_count("One change made.", "%(num)s changes made.", count))


def _uploaded() -> Import:
    request.max_content_length = LARGEST_FILE + 2**12
    upload = request.files.get("file")
    if not upload:
        raise InputError(say("Choose a file first."), "file")
    try:
        return read_import(upload.read(), load_library())
    except FileError as error:
        refusal = say("Nothing was imported from %(file)s.", file=upload.filename or "")
        raise InputError(refusal, "file", [FieldError("file", cause) for cause in error.causes]) from error


def _download(contents: bytes, name: str) -> Response:
    return send_file(BytesIO(contents), as_attachment=True, download_name=name)
