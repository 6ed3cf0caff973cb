"""What the backups hold that the database lacks. Bringing it back, and keeping those backups, both ask."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.games.catalogue import GAMES
from companion.games.library import Library
from companion.games.model import Versioned
from companion.table.errors import DamagedError, DataError
from companion.table.recovery.archive import Archive, open_archive
from companion.table.recovery.copying import StoredGame, game_numbers, stored_documents
from companion.table.recovery.passwords import CAMERA_SETTINGS, with_password
from companion.table.seating import SEATING, Seating
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage import losses
from companion.table.storage.codec import UnreadableError, codec_of
from companion.table.storage.database import Database
from companion.table.storage.documents import SET_ASIDE, library_name
from companion.table.storage.generations import MARKER, generation_of
from companion.table.storage.losses import Loss, Lost
from companion.table.table import ON_THE_TABLE, OnTheTable

Repair = Callable[[], object]
SettingsT = TypeVar("SettingsT", bound=Versioned)

RESTORED = "restored"
_BOOKKEEPING = (MARKER, ON_THE_TABLE, RESTORED)
_OF_A_GAME = re.compile(r"(.+):(\d+)")
_SAVED_PIECEMEAL: dict[str, type[Versioned]] = {TABLE_SETTINGS: TableSettings, SEATING: Seating}
"""One tap saves these again, with defaults in place of all else that they held."""


class Search:
    """Give it backups newest first. Nothing changes unless a repair is called, before the next is taken."""

    def __init__(self, database: Database) -> None:
        self.found: set[Loss] = set()
        self.damaged: list[Path] = []
        self._database = database
        self.lost = losses.undecided(database)
        self._held = {name: (revision, body) for revision, name, body in stored_documents(database) if body}
        self._seen = {(name, generation_of(revision)) for name, (revision, _) in self._held.items()}
        self._on_the_table: OnTheTable | None = None
        self._of_games: dict[int, dict[str, str]] = {}
        self.interrupted: int | None = None
        """The game that was on the table when the newest backup was made, by its number now."""

    def documents(self, path: Path) -> Iterator[Repair]:
        """Of each generation, only the last copy of a document counts."""
        self._of_games = {}
        for archive, revision, name, body in self._copies(path):
            if of_a_game := _OF_A_GAME.fullmatch(name):
                self._of_games.setdefault(int(of_a_game[2]), {})[of_a_game[1]] = body
            elif name == ON_THE_TABLE and not self._on_the_table:
                self._on_the_table = codec_of(OnTheTable).decode(body)
            elif (name, generation_of(revision)) not in self._seen or not archive.manifest.changes:
                self._seen.add((name, generation_of(revision)))
                if name not in _BOOKKEEPING and (mended := self._mended(name, body)):
                    yield partial(self._save, name, mended)
            self.found.add(Loss(Lost.DOCUMENT, name))

    def newer_documents(self, paths: Iterable[Path]) -> Iterator[Repair]:
        """For a database that has gone backwards, before anybody builds on its outdated copies.

        Each generation's last copy is taken, oldest first: one begun after a loss lacks earlier corrections.
        """
        copies: set[tuple[int, str, str]] = set()
        for path in paths:
            with suppress(DataError):  # a newer release's
                copies.update((revision, name, body) for _, revision, name, body in self._copies(path))
        last = {(name, generation_of(revision)): (revision, body) for revision, name, body in sorted(copies)}
        for (name, _), (revision, body) in last.items():
            # Settings that were first saved later are outdated too, as defaults.
            outdated = name in _SAVED_PIECEMEAL and Loss(Lost.CHANGES) in self.lost
            held_revision, held = self._held.get(name, (0 if outdated else revision, ""))
            if revision > held_revision and name not in _BOOKKEEPING and not _OF_A_GAME.fullmatch(name):
                yield partial(self._save, name, _merged(name, body, held) or body, revision)

    def games(self, path: Path) -> Iterator[Repair]:
        """From a backup whose documents were the last searched, or from a file on its shelf."""
        for part in self._parts(path):
            for number in game_numbers(part):
                if (kept := StoredGame(part, number)).entries:
                    self.found.add(Loss(Lost.GAME, str(number)))
                    was_on_the_table = not self.interrupted and self._on_the_table == OnTheTable(game=number)
                    place, is_there = self._place_of(kept)
                    if not is_there:
                        yield partial(self._add_game, kept, place, was_on_the_table)
                    elif was_on_the_table:
                        self.interrupted = place

    def _parts(self, path: Path) -> Iterator[Database]:
        try:
            with open_archive(path, path.name) as archive:
                for name in archive.parts:
                    try:
                        with archive.open(name) as part:
                            yield part
                    except DamagedError:
                        self.damaged.append(path)
        except DamagedError:
            self.damaged.append(path)

    def _copies(self, path: Path) -> Iterator[tuple[Archive, int, str, str]]:
        """Those that are whole, and are not the very text that was found unreadable."""
        with suppress(DamagedError), open_archive(path, path.name) as archive, archive.open() as part:
            for revision, name, body in stored_documents(part):
                unreadable = self._held.get(SET_ASIDE + name, (0, None))[1]
                if body and body != unreadable and not name.startswith(SET_ASIDE) and _decodes(name, body):
                    yield archive, revision, name, body

    def _mended(self, name: str, kept: str) -> str | None:
        """The document with what an earlier copy adds to it, or `None` if that is nothing."""
        _, held = self._held.get(name, (0, None))
        if held is None or not _decodes(name, held):
            return kept
        lost = {Loss(Lost.DOCUMENT, name), Loss(Lost.EVERYTHING)}.intersection(self.lost)
        return _merged(name, held, kept) if lost or name not in _SAVED_PIECEMEAL else None

    def _save(self, name: str, body: str, revision: int = 0) -> None:
        if name == CAMERA_SETTINGS:
            body = with_password(body, self._held.get(name, (0, None))[1])
        self._database.insert("documents", None, name, body, replace=True)
        self._held[name] = revision, body

    def _place_of(self, kept: StoredGame) -> tuple[int | None, bool]:
        """Its number here, or `None` for a new one, and whether all of it is there already.

        If play has gone another way since, both games are kept.
        """
        if not self._database.rows("SELECT 1 FROM games WHERE id = ?", kept.number):
            return kept.number, False
        for number in kept.alike_in(self._database):
            held = StoredGame(self._database, number)
            if held.begins_with(kept):
                return number, True
            if held.whole and kept.begins_with(held) and (number == kept.number or len(held.entries) > 1):
                return number, False
        return None, False

    def _add_game(self, kept: StoredGame, place: int | None, was_on_the_table: bool) -> None:
        number = kept.add_to(self._database, place)
        for name, body in self._of_games.get(kept.number, {}).items():
            self._save(f"{name}:{number}", body)
        if was_on_the_table:
            self.interrupted = number


def _shape_of(name: str) -> type[Versioned] | None:
    libraries = (rules.library_type for rules in GAMES.values() if library_name(rules.id) == name)
    return OnTheTable if name == ON_THE_TABLE else next(libraries, None) or _SAVED_PIECEMEAL.get(name)


def _decodes(name: str, body: str) -> bool:
    try:
        return (shape := _shape_of(name)) is None or codec_of(shape).decode(body) is not None
    except UnreadableError:
        return False


def _merged(name: str, later: str, earlier: str) -> str | None:
    """`None` if the earlier adds nothing, as with settings that a form saves whole."""
    if (shape := _shape_of(name)) is None or later == earlier or not _decodes(name, earlier):
        return None
    codec = codec_of(shape)
    new, old = codec.decode(later), codec.decode(earlier)
    both = new.merged(old) if isinstance(new, Library) and isinstance(old, Library) else _filled(new, old)
    return None if both == new else codec.encode(both).decode()


def _filled(later: SettingsT, earlier: SettingsT) -> SettingsT:
    fields = {}
    for (name, value), (_, old), (_, default) in zip(later, earlier, type(later)(), strict=True):
        fields[name] = old | value if isinstance(value, dict) else old if value == default else value
    return later.replace(**fields)
