"""From each stored format to the next."""

from typing import Any

from companion.games.migrations import Json


def add_late_answers(state: Json) -> Json:
    del state["gained"]
    for pawn in state["pawns"]:
        pawn["last_task"] = None
    for pending in state["agenda"]:
        _add_my_board(pending.get("job"))
    return {**state, "postponed": [], "unconfirmed": False}


def add_my_board(command: Json) -> Json:
    _add_my_board(command if command["type"] == "rest" else command.get("job"))
    return command


def _add_my_board(fields: dict[str, Any] | None) -> None:
    if fields:
        fields["my_board"] = False
