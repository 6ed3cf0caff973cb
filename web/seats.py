"""Taking and freeing seats, and picking a colour and a shape."""

from flask import Blueprint, Response, abort

from companion.games.commands import SeatNumber
from companion.games.model import Model
from companion.table.history.snapshot import GameSnapshot
from companion.table.seating import Badge, hand_over, pick_badge
from web.access import for_players, visitor
from web.bodies import body, done
from web.drawing import current_game
from web.presence import presence
from web.services import services

blueprint = Blueprint("seats", __name__)


class _SeatChange(Model):
    seat: SeatNumber
    take: bool


class _BadgePick(Badge):
    seat: SeatNumber


@blueprint.post("/seats")
@for_players
def change() -> Response:
    """Anybody may take or free a seat whose phone is not connected."""
    sent, me, table = body(_SeatChange), visitor(), services().table

    def may_displace(holder: str) -> bool:
        return holder == me.phone or me.is_host or holder not in presence().connected()

    hand_over(
        table.documents, _game_with(sent.seat), sent.seat, me.phone if sent.take else None, may_displace
    )
    presence().expect(me.phone)
    table.notify()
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
