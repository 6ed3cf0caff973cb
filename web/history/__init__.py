"""What to move on the real boards, and the pages and sheets that show and change a game's past."""

from flask import Blueprint, abort

from companion.table.history.boards import Instructions
from companion.table.history.snapshot import GameSnapshot
from web.access import for_players
from web.drawing import draw, screen_viewpoint
from web.history.sheets import SHEETS, at_bookmark, ledger_turns
from web.roster import roster
from web.services import services

__all__ = ["SHEETS", "at_bookmark", "blueprint", "told"]

blueprint = Blueprint(
    "history", __name__, url_prefix="/history", template_folder="templates", static_folder="static"
)


@blueprint.app_template_global()
def told(game: GameSnapshot, seat: int | None) -> Instructions:
    """What a seat is to move, or for `None` what is to be moved in the middle of the table."""
    instructions = game.instructions(seat)
    moves_no_cubes = seat is not None and roster(game).keeps_score[seat]
    return instructions.without_counters() if moves_no_cubes else instructions


@blueprint.get("/games/<int:number>/ledgers/<int:of>")
@for_players
def past_ledger(number: int, of: int) -> str:
    game = services().table.past_game(number)
    if of >= len(game.status.tallies):
        abort(404)
    turns = [turn for turn in ledger_turns(game, of) if turn.paid]
    return draw("history/past_ledger.html", screen_viewpoint(game), of=of, turns=turns)
