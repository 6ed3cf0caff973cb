"""The library as these pages read and change it."""

from collections.abc import Callable

from flask import render_template, request, url_for

from companion.games.space_base import SpaceBase
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.play.context import RulesContext
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.documents import library_name
from web.games.space_base.site import pages
from web.services import services


def load_library() -> SpaceBaseLibrary:
    return services().table.documents.load(library_name(SpaceBase.id), SpaceBaseLibrary)


def change_library(edit: Callable[[SpaceBaseLibrary], SpaceBaseLibrary]) -> SpaceBaseLibrary:
    return services().table.documents.change(library_name(SpaceBase.id), SpaceBaseLibrary, edit)


def game_in_progress() -> GameSnapshot | None:
    """The one on the table, if it is an unfinished game of Space Base that uses the library."""
    game = services().table.snapshot.game
    real = game and isinstance(game.rules, SpaceBase) and not (game.practice or game.status.over)
    return game if real else None


def context_of(game: GameSnapshot) -> RulesContext:
    assert isinstance(game.rules, SpaceBase)
    return game.rules.context(game.state)


def library_page(name: str, **context: object) -> str:
    """A page reached from the list of what a story card needs carries `since`, and leads back there."""
    library, since = load_library(), request.args.get("since", type=int)
    home = url_for("lobby.set_up", rules=SpaceBase.id) if since is None else url_for(".unlocks", since=since)
    shared = {"pages": pages, "library": library, "campaign": library.campaign, "since": since, "home": home}
    return render_template(pages.template(f"library/{name}"), **shared | context)
