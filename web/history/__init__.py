"""The sheets that show and change a game's past: the ledger, the log and previews."""

from flask import Blueprint

from web.history.sheets import SHEETS, at_bookmark

blueprint = Blueprint(
    "history", __name__, url_prefix="/history", template_folder="templates", static_folder="static"
)

__all__ = ["SHEETS", "at_bookmark", "blueprint"]
