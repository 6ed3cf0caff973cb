"""Taking and freeing seats, and what a player chooses on sitting down."""

from flask import Blueprint, Response, abort, url_for

from companion.games.commands import SeatNumber
from companion.games.model import Model
from companion.table.history.snapshot import GameSnapshot
from companion.table.seating import Badge, choose_scoring, hand_over, pick_badge
from web.access import for_players, visitor
from web.bodies import body, done
from web.drawing import current_game
from web.presence import presence
from web.services import services

blueprint = Blueprint("seats", __name__, static_folder="static", static_url_path="/seats/static")


class _SeatChange(Model):
    seat: SeatNumber
    take: bool
    keeps_score: bool | None = None
    """Left out, the player's last choice stands."""


class _Scoring(Model):
    keeps_score: bool


class _BadgePick(Badge):
    seat: SeatNumber


@blueprint.post("/seats")
@for_players
def change() -> Response:
    """Anybody may take or free a seat whose phone is not connected."""
    sent, me, table = body(_SeatChange), visitor(), services().table

    def may_displace(holder: str) -> bool:
        return holder == me.phone or me.is_host or holder not in presence().connected()

    game = _game_with(sent.seat)
    hand_over(table.documents, game, sent.seat, me.phone if sent.take else None, may_displace)
    if sent.take:
        presence().expect(me.phone)
        if sent.keeps_score is not None:
            choose_scoring(table.documents, game.rules.names, [sent.seat], sent.keeps_score)
    table.notify()
    return done()


@blueprint.post("/seats/scoring")
@for_players
def change_scoring() -> Response:
    """For every seat on this phone."""
    sent, table, game = body(_Scoring), services().table, current_game()
    choose_scoring(table.documents, game.rules.names, visitor().own_seats(game), sent.keeps_score)
    table.notify()
    return done()


@blueprint.post("/seats/screen")
@for_players
def become_screen() -> Response:
    """The table screen plays free seats, so it gives up its own for phones to take."""
    table = services().table
    if game := table.snapshot.game:
        for seat in visitor().own_seats(game):
            hand_over(table.documents, game, seat, None)
        table.notify()
    return done(go=url_for("play.screen"))


@blueprint.post("/seats/here")
@for_players
def answer_heartbeat() -> Response:
    presence().heard_from(visitor().phone)
    return done()


@blueprint.post("/seats/badge")
@for_players
def choose_badge() -> Response:
    sent, table = body(_BadgePick), services().table
    game = _game_with(sent.seat)
    visitor().actor(game).require(sent.seat)
    pick_badge(table.documents, game.rules.names, sent.seat, Badge(colour=sent.colour, shape=sent.shape))
    table.notify()
    return done()


def _game_with(seat: int) -> GameSnapshot:
    game = current_game()
    if seat >= len(game.rules.names):
        abort(404)
    return game
