"""Log entries from earlier releases."""

from companion.games.migrations import Json

_MOVE_DEFAULTS: Json = {
    "key": None,
    "replayed": False,
    "dice": [],
    "rethrow": False,
    "incidental": False,
}


def entry_to_format_2(entry: Json) -> Json:
    """Format 1 left out whatever had its default, so a new default would have rewritten it."""
    tray = entry.get("tray", {})
    return {
        **{name: value for name, value in entry.items() if name != "changes"},
        "head": {"undo": None, "redo": None, **entry["head"]},
        "move": _whole_move(entry["move"]) if "move" in entry else None,
        "tray": {
            "queries": [_whole_query(query) for query in tray.get("queries", ())],
            "waiting": [_whole_throw(throw) for throw in tray.get("waiting", ())],
        },
    }


def entry_to_format_3(entry: Json) -> Json:
    """Undo no longer picks one seat's action from among the others."""
    action = entry.get("action", {})
    return entry | {"action": {name: action[name] for name in ("seat", "summary") if name in action}}


def _whole_move(move: Json) -> Json:
    """A replay named the move just before it, which is the nearest that we have to its origin."""
    whole = _MOVE_DEFAULTS | move
    earlier = whole.pop("supersedes", None)
    return whole | {"origin" if whole["replayed"] else "replaces": earlier}


def _whole_query(query: Json) -> Json:
    request = {"seat": None, "awaited": True, "rethrow": False, **query["request"]}
    request["needs"] = [{"usual": None, **need} for need in request["needs"]]
    return _whole_throw(query) | {"request": request}


def _whole_throw(throw: Json) -> Json:
    dice = [{"zone": None, "new": True, "doubts": [], "runners_up": [], **die} for die in throw["dice"]]
    return {"doubts": [], "knocked": False, **throw, "dice": dice}
