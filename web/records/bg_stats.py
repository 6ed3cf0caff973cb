"""A link that opens a finished play in the BG Stats app. The table itself sends nothing."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from urllib.parse import quote
from uuid import NAMESPACE_OID, uuid5

from web.games.catalogue import PAGES
from web.records.results import GameResult

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_BGG_IDS = {"space-base": 242302}


def link(result: GameResult) -> str | None:
    """`None` for a game that is not over, or was a demo."""
    summary = result.summary
    if not summary.over or summary.practice:
        return None
    game = {
        "name": PAGES[result.rules].title.text,
        "sourceGameId": result.rules,
        "bggId": _BGG_IDS.get(result.rules),
        "highestWins": True,
        "noPoints": not result.outline.scores,
    }
    players = [
        {
            "name": seat.name,
            "sourcePlayerId": seat.name.casefold(),
            "score": seat.score,
            "rank": seat.place,
            "winner": seat.won,
            "startPlayer": seat.started,
        }
        for seat in sorted(result.seats, key=lambda seat: seat.seat)
    ]
    began = _began(result)
    play = {
        "sourceName": "Proxima Companion",
        # Every table has a game number 1, and the app takes a play that it knows as an update.
        "sourcePlayId": str(uuid5(NAMESPACE_OID, repr((result.number, began, summary.names)))),
        "playDate": began,
        "durationMin": result.minutes,
        "game": _known(game),
        "players": list(map(_known, players)),
    }
    return _ADDRESS + quote(json.dumps(_known(play), separators=(",", ":"), ensure_ascii=False), safe="")


def _began(result: GameResult) -> str:
    """In UTC. The first two releases kept only the date, and noon is that day nearly everywhere."""
    if clock := result.summary.began:
        return f"{datetime.fromtimestamp(clock, UTC):%Y-%m-%d %H:%M:%S}"
    return f"{result.summary.started} 12:00:00"


def _known(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}
