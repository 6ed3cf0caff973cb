"""The append-only log of one game, in SQLite."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from companion.games.catalogue import GAMES
from companion.games.messages import RefusalError, say
from companion.games.model import Model
from companion.games.rules import AnyRules
from companion.table.errors import DamagedError, newer_format
from companion.table.history.entries import Entry, GameSummary
from companion.table.storage.database import Database

_LARGEST_ID = 2**63 - 1


class Log:
    def __init__(self, database: Database, game: int) -> None:
        self._database = database
        self.game = game
        found = 0 < game < _LARGEST_ID and database.rows(
            "SELECT rules, summary, kit, opening FROM games WHERE id = ?", game
        )
        if not found:
            raise RefusalError(say("There is no such game."))
        rules_id, summary, config, opening = found[0]
        if rules_id not in GAMES:
            raise newer_format(rules_id)
        rules_type = GAMES[rules_id]
        try:
            self._summary = GameSummary.model_validate_json(summary)
            self.rules: AnyRules = rules_type(
                rules_type.config_type.model_validate_json(zlib.decompress(config))
            )
            # States differ little from the opening, so as a dictionary it makes them several times smaller.
            self._dictionary = zlib.decompress(opening)
        except (ValueError, zlib.error) as error:
            raise self._damaged() from error

    @classmethod
    def create(cls, database: Database, rules: AnyRules, summary: GameSummary) -> "Log":
        config, opening = (zlib.compress(_encoded(part)) for part in (rules.config, rules.start()))
        [(game,)] = database.rows(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?) RETURNING id",
            rules.id,
            summary.model_dump_json(),
            config,
            opening,
        )
        return cls(database, game)

    @property
    def practice(self) -> bool:
        return self._summary.practice

    def append(self, entry: Entry, state: Model | None, uid: str | None) -> None:
        packed = None
        if state is not None:
            packer = zlib.compressobj(zdict=self._dictionary)
            packed = packer.compress(_encoded(state)) + packer.flush()
        body = entry.model_dump_json(exclude_defaults=True)
        self._database.rows(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", self.game, entry.id, uid, body, packed
        )

    def summarise(self, state: Model) -> None:
        status = self.rules.status(state)
        summary = self._summary.replace(turn=status.turn, over=status.over, winners=status.winners)
        self._database.rows("UPDATE games SET summary = ? WHERE id = ?", summary.model_dump_json(), self.game)

    def holds(self, uid: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM entries WHERE game = ? AND uid = ?", self.game, uid))

    def entry(self, number: int) -> Entry:
        for entry in self.latest(1, before=number + 1):
            if entry.id == number:
                return entry
        raise RefusalError(say("The log has no such entry."))

    def latest(self, count: int, before: int = _LARGEST_ID) -> list[Entry]:
        """Entries, newest first."""
        rows = self._database.rows(
            "SELECT entry FROM entries WHERE game = ? AND id < ? ORDER BY id DESC LIMIT ?",
            self.game,
            max(0, min(before, _LARGEST_ID)),
            count,
        )
        try:
            return [Entry.model_validate_json(body) for (body,) in rows]
        except ValueError as error:
            raise self._damaged() from error

    def state(self, move: int) -> Any:
        rows = self._database.rows("SELECT state FROM entries WHERE game = ? AND id = ?", self.game, move)
        try:
            [(packed,)] = rows
            encoded = zlib.decompressobj(zdict=self._dictionary).decompress(packed)
            return self.rules.state_type.model_validate_json(encoded)
        except (TypeError, ValueError, zlib.error) as error:
            raise self._damaged() from error

    def line(self, tip: int, at_hand: Iterable[Entry] = ()) -> Iterator[Entry]:
        """The moves that led to `tip`, newest first and fetched as needed. The opening comes last."""
        known = {entry.id: entry for entry in at_hand}
        number: int | None = tip
        while number is not None:
            entry = known.get(number) or self.entry(number)
            yield entry
            number = entry.move.parent if entry.move else None

    def _damaged(self) -> DamagedError:
        return DamagedError(say("Saved game %(game)s cannot be read.", game=self.game))


def past_games(database: Database) -> list[tuple[int, str, GameSummary]]:
    """Each game's number, rules and summary, newest first."""
    rows = database.rows("SELECT id, rules, summary FROM games ORDER BY id DESC")
    return [(game, rules, GameSummary.model_validate_json(summary)) for game, rules, summary in rows]


def _encoded(value: Model) -> bytes:
    return value.model_dump_json().encode()
