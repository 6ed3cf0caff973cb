"""The pages and sheets that show and change a game's past."""

from flask import Blueprint, abort

from web.access import for_players
from web.drawing import draw, screen_viewpoint
from web.history.sheets import SHEETS, at_bookmark, ledger_turns
from web.roster import told
from web.services import services

__all__ = ["SHEETS", "at_bookmark", "blueprint"]

blueprint = Blueprint(
    "history", __name__, url_prefix="/history", template_folder="templates", static_folder="static"
)
blueprint.add_app_template_global(told)


@blueprint.get("/games/<int:number>/ledgers/<int:of>")
@for_players
def past_ledger(number: int, of: int) -> str:
    game = services().table.past_game(number)
    if of >= len(game.status.tallies):
        abort(404)
    turns = [turn for turn in ledger_turns(game, of) if turn.paid]
    return draw("history/past_ledger.html", screen_viewpoint(game), of=of, turns=turns)
