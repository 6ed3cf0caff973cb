"""Bringing back what was lost from the newest backup that has it, without undoing anything since."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.table.errors import DamagedError, cannot_write
from companion.table.recovery.archive import Archive, is_whole_zip, open_archive, work_folder
from companion.table.recovery.backups import Sort, keep_backup, kept_backups, one_at_a_time
from companion.table.recovery.copying import StoredGame, game_numbers, stored_documents
from companion.table.storage import losses
from companion.table.storage.codec import UnreadableError, codec_of
from companion.table.storage.database import Database
from companion.table.storage.documents import SET_ASIDE
from companion.table.storage.folder import DataFolder, replacing
from companion.table.storage.losses import Loss, Lost
from companion.table.table import ON_THE_TABLE, OnTheTable, Table


def newest_good_backup(folder: DataFolder) -> Path | None:
    return next(filter(is_whole_zip, kept_backups(folder)), None)


def mend(table: Table, folder: DataFolder) -> list[Loss]:
    """Returns the games, documents and profile that no backup had."""
    database = table.database
    with one_at_a_time, work_folder(folder) as work:
        keep_backup(database, folder, Sort.BEFORE_RESTORE)
        with table.reloading(), database.transaction():
            mending = _Mending(database, losses.undecided(database))
            playing = table.documents.load(ON_THE_TABLE, OnTheTable)
            for archive in _archives(folder, work):
                for name in archive.parts:
                    with suppress(DamagedError), archive.open(name) as part:
                        mending.take_from(part)
                with suppress(DamagedError):
                    mending.take_profile(archive, folder)
            if playing.game is not None:
                table.documents.save(ON_THE_TABLE, playing)
            elif mending.interrupted is not None:
                table.documents.save(ON_THE_TABLE, OnTheTable(game=mending.interrupted))
            losses.dismiss(database)
    return mending.still_lost


def _archives(folder: DataFolder, work: Path) -> Iterator[Archive]:
    """Newest first, each followed by the shelved games that it is the first to name."""
    seen: set[str] = set()
    for path in kept_backups(folder):
        with suppress(DamagedError), open_archive(path, path.name, work) as archive:
            yield archive
            for name in sorted(set(archive.shelved.games.values()) - seen):
                seen.add(name)
                with suppress(DamagedError), open_archive(folder.shelf / name, name, work) as shelved:
                    yield shelved


class _Mending:
    def __init__(self, database: Database, lost: list[Loss]) -> None:
        self._database = database
        self._lost = lost
        self._kinds = {loss.kind for loss in lost}
        self._held = {name: (revision, body) for revision, name, body in stored_documents(database)}
        self._found: set[Loss] = set()
        self._on_the_table: str | None = None
        self._renumbered: dict[int, int] = {}

    @property
    def still_lost(self) -> list[Loss]:
        named = (Lost.GAME, Lost.DOCUMENT, Lost.PROFILE)
        return [loss for loss in self._lost if loss.kind in named and loss not in self._found]

    @property
    def interrupted(self) -> int | None:
        """The game that was on the table when the backup was made."""
        with suppress(UnreadableError):
            return self._renumbered.get(codec_of(OnTheTable).decode(self._on_the_table or "{}").game or 0)
        return None

    def take_from(self, part: Database) -> None:
        for revision, name, body in stored_documents(part):
            loss, unreadable = Loss(Lost.DOCUMENT, name), self._held.get(SET_ASIDE + name, (0, None))[1]
            if body not in (None, unreadable) and loss not in self._found:
                self._found.add(loss)
                if name == ON_THE_TABLE:
                    self._on_the_table = body
                elif self._is_lost(name, revision):
                    self._database.insert("documents", None, name, body, replace=True)
        for number in game_numbers(part):
            loss = Loss(Lost.GAME, str(number))
            if loss not in self._found and (game := StoredGame(part, number)).whole:
                self._found.add(loss)
                self._renumbered[number] = self._take_game(game)

    def take_profile(self, archive: Archive, folder: DataFolder) -> None:
        loss = Loss(Lost.PROFILE)
        if loss in self.still_lost and (profile := archive.profile(folder.shelf)) and is_whole_zip(profile):
            self._found.add(loss)
            try:
                with replacing(folder.profile) as scratch:
                    scratch.write_bytes(profile.read_bytes())
            except OSError as error:
                raise cannot_write(folder.profile, error) from error

    def _is_lost(self, name: str, revision: int) -> bool:
        if Loss(Lost.DOCUMENT, name) in self._lost or Lost.EVERYTHING in self._kinds:
            return True
        if name not in self._held:
            return bool(self._kinds & {Lost.DATABASE, Lost.CHANGES})
        return Lost.CHANGES in self._kinds and revision > self._held[name][0]

    def _take_game(self, kept: StoredGame) -> int:
        """Returns its number. If play has since gone another way, both games are kept."""
        held = StoredGame(self._database, kept.number)
        if held.begins_with(kept):
            return kept.number
        continues = held.header is None or (held.whole and kept.begins_with(held))
        return kept.add_to(self._database, kept.number if continues else None)
