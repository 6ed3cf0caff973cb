"""The append-only log of one game, in SQLite."""

import json
import math
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from companion.games.catalogue import GAMES
from companion.games.commands import Command
from companion.games.messages import RefusalError, say
from companion.games.model import Model
from companion.games.rules import AnyRules
from companion.table.errors import DamagedError
from companion.table.history.entries import Entry, GameSummary, Move
from companion.table.storage.codec import Codec, SeriesEncoder, UnreadableError, codec_of
from companion.table.storage.database import Database

_LARGEST_ID = 2**63 - 1
_COMPRESSION = 3
"""Half the time of the default level, which a replay spends on every move."""
_ENTRIES_CACHED = 512
"""Most of an evening's game, all of which an open ledger reads at every redraw."""
_STATES_CACHED = 64
"""The last turns', to which late answers go. Each shares most of its parts with the one before."""
_ENTRIES, _SUMMARIES = codec_of(Entry), codec_of(GameSummary)


class Log:
    """Whatever it returns has been migrated to today's format."""

    def __init__(self, database: Database, game: int, games: Mapping[str, type[AnyRules]] = GAMES) -> None:
        self._database = database
        self.game = game
        found = 0 < game < _LARGEST_ID and database.rows(
            "SELECT rules, summary, config, opening FROM games WHERE id = ?", game
        )
        if not found:
            raise RefusalError(say("There is no such game."))
        rules_id, summary, config, opening = found[0]
        if rules_id not in games:
            raise self._damaged()
        rules_type = games[rules_id]
        with self._reading():
            self._summary = _SUMMARIES.decode(summary)
            self.rules: AnyRules = rules_type(
                codec_of(rules_type.config_type).decode(zlib.decompress(config))
            )
            # States differ little from the opening, so as a dictionary it makes them several times smaller.
            self._dictionary = zlib.decompress(opening)
        self._cached: dict[int, Entry] = {}
        self._cached_states: dict[int, Model | None] = {}
        self._seconds = float(self._summary.seconds)
        self._states = codec_of(self.rules.state_type)
        self._series = SeriesEncoder(self._states)
        self._commands = Codec[Command](rules_type.commands, rules_type.command_migrations)

    @classmethod
    def create(cls, database: Database, rules: AnyRules, summary: GameSummary) -> "Log":
        config, opening = (
            zlib.compress(codec_of(type(part)).encode(part)) for part in (rules.config, rules.start())
        )
        game = database.insert("games", None, rules.id, _SUMMARIES.encode(summary).decode(), config, opening)
        return cls(database, game, {rules.id: type(rules)})

    @property
    def practice(self) -> bool:
        return self._summary.practice

    def append(self, entry: Entry, state: Model | int | None, uid: str | None) -> None:
        """A number in place of the state names a move that has the same."""
        packed = self._packed(state) if isinstance(state, int) else None
        if isinstance(state, Model):
            packer = zlib.compressobj(_COMPRESSION, zdict=self._dictionary)
            packed = packer.compress(self._series.encode(state)) + packer.flush()
        if move := entry.move:
            entry = entry.replace(move=move.replace(command=self._commands.stamped(move.command)))
        self._database.insert("entries", self.game, entry.id, uid, _ENTRIES.encode(entry).decode(), packed)

    def cache(self, committed: Iterable[tuple[Entry, Model | int | None]]) -> None:
        """Every redraw reads the last turns' entries."""
        for entry, state in committed:
            self._cached[entry.id] = entry
            self._cached.pop(entry.id - _ENTRIES_CACHED, None)
            self._cached_states[entry.id] = None if isinstance(state, int) else state
            self._cached_states.pop(entry.id - _STATES_CACHED, None)

    def summarise(self, state: Model, seconds_more: float = 0) -> None:
        status = self.rules.status(state)
        self._seconds += seconds_more
        summary = self._summary.replace(
            turn=status.turn,
            over=status.over,
            winners=status.winners,
            outline=self.rules.outline(state),
            seconds=60 * math.ceil(self._seconds / 60),  # or every tap would rewrite the row
        )
        self._database.rows(
            "UPDATE games SET summary = ?1, checksum = checksum(rules, ?1, config, opening) "
            "WHERE id = ?2 AND summary != ?1",
            _SUMMARIES.encode(summary).decode(),
            self.game,
        )

    def holds(self, uid: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM entries WHERE game = ? AND uid = ?", self.game, uid))

    def entry(self, number: int) -> Entry:
        if entry := self._cached.get(number):
            return entry
        for entry in self.latest(1, before=number + 1):
            if entry.id == number:
                return entry
        raise RefusalError(say("The log has no such entry."))

    def latest(self, count: int, before: int = _LARGEST_ID) -> list[Entry]:
        """Entries, newest first."""
        return self._select("1", count, before)

    def originals(self, count: int, before: int = _LARGEST_ID) -> list[Entry]:
        """The same without replays, of which one correction may add thousands."""
        return self._select("NOT ifnull(json_extract(entry, '$.move.replayed'), 0)", count, before)

    def milestones(self, tip: int) -> list[int]:
        """On the way to `tip`, each turn's own roll and last move, oldest first. No entry is parsed."""
        rows = self._database.rows(
            "SELECT id, json_extract(entry, '$.move.parent', '$.turn', '$.move.command.type', "
            "'$.move.incidental', '$.move.rethrow') FROM entries "
            "WHERE game = ? AND id <= ? AND state NOT NULL ORDER BY id DESC",
            self.game,
            tip,
        )
        wanted, found, first_rolls, last_moves = tip, {1}, {}, dict[int, int]()
        for number, fields in rows:
            if number == wanted:
                wanted, turn, kind, incidental, rethrow = json.loads(fields)
                last_moves.setdefault(turn, number)
                if rethrow:
                    found.add(number)
                elif kind == "roll" and not incidental:
                    first_rolls[turn] = number
        return sorted(found.union(first_rolls.values(), last_moves.values()))

    def state(self, move: int) -> Any:
        if state := self._cached_states.get(move):
            return state
        packed = self._packed(move)
        with self._reading():
            return self._states.decode(zlib.decompressobj(zdict=self._dictionary).decompress(packed))

    def command(self, move: Move) -> Command:
        with self._reading():
            return self._commands.validate(move.command)

    def line(self, tip: int, at_hand: Iterable[Entry] = ()) -> Iterator[Entry]:
        """The moves that led to `tip`, newest first and fetched as needed. The opening comes last."""
        known = {entry.id: entry for entry in at_hand}
        number: int | None = tip
        while number is not None:
            entry = known.get(number) or self.entry(number)
            yield entry
            number = entry.move.parent if entry.move else None

    def _packed(self, move: int) -> bytes:
        rows = self._database.rows("SELECT state FROM entries WHERE game = ? AND id = ?", self.game, move)
        if not rows or not isinstance(packed := rows[0][0], bytes):
            raise self._damaged()
        return packed

    def _select(self, condition: str, count: int, before: int) -> list[Entry]:
        rows = self._database.rows(
            f"SELECT entry FROM entries WHERE game = ? AND id < ? AND {condition} ORDER BY id DESC LIMIT ?",
            self.game,
            max(0, min(before, _LARGEST_ID)),
            count,
        )
        with self._reading():
            return [self._decode(body) for (body,) in rows]

    def _decode(self, body: str) -> Entry:
        entry = _ENTRIES.decode(body)
        if (move := entry.move) is None:
            return entry
        command = {} if move.parent is None else self._commands.migrated(move.command)
        return entry.replace(move=move.replace(command=command))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (UnreadableError, zlib.error) as error:
            raise self._damaged() from error

    def _damaged(self) -> DamagedError:
        return DamagedError(say("Saved game %(game)s cannot be read.", game=self.game))


def past_games(database: Database) -> list[tuple[int, str, GameSummary]]:
    """Each game's number, rules and summary, newest first. An unreadable one does not hide the others."""
    games = []
    for game, rules, summary in database.rows("SELECT id, rules, summary FROM games ORDER BY id DESC"):
        with suppress(UnreadableError):
            games.append((game, rules, _SUMMARIES.decode(summary)))
    return games
