"""The one path for every change: validate, commit, then publish."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from threading import Condition, RLock
from typing import Any

from companion.games.commands import Command
from companion.games.messages import Message, RefusalError, say
from companion.games.model import Model
from companion.games.rules import AnyRules
from companion.table import commands
from companion.table.commands import CAMERA, Actor, TableCommand, parse_command
from companion.table.dice import throws
from companion.table.dice.pending import Sighting
from companion.table.dice.pictures import Pictures
from companion.table.errors import DataError
from companion.table.history import revisions
from companion.table.history.entries import Entry, GameSummary, Head, Move
from companion.table.history.log import Log, past_games
from companion.table.history.snapshot import RECENT_ENTRIES, GameSnapshot
from companion.table.history.transaction import Transaction
from companion.table.storage.database import Database
from companion.table.storage.documents import Documents, library_name
from vision.dice import Throw

logger = logging.getLogger(__name__)

_HANDLERS: Mapping[type[Model], Callable[[Transaction, Any], None]] = {
    commands.Undo: revisions.undo,
    commands.Redo: revisions.redo,
    commands.GoBack: revisions.go_back,
    commands.Replace: revisions.replace,
    commands.Retract: revisions.retract,
    commands.Backdate: revisions.backdate,
    commands.IdentifyDie: throws.identify,
    commands.AcceptThrow: throws.accept,
    commands.IgnoreThrow: throws.ignore,
}


class _OnTheTable(Model):
    game: int | None = None


@dataclass(frozen=True)
class TableState:
    version: int = 0
    """Goes up whenever anything that a page shows may have changed."""
    game: GameSnapshot | None = None
    throw: Throw | None = None
    """The camera's latest, for its picture."""
    trouble: Message | None = None
    """Why a throw could not be saved, until something is saved again."""


class Table:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.documents = Documents(database)
        self.pictures = Pictures(database)
        self.snapshot = TableState()
        self.on_correction: Callable[[str, str, str], None] = lambda die, kind, face: None
        self._writing = RLock()
        self._changed = Condition()
        self._subscribers: list[Callable[[], None]] = []
        self._reload()

    def start(
        self, rules_type: type[AnyRules], setup: Model, actor: Actor, *, practice: bool = False
    ) -> GameSnapshot:
        """Put a new game on the table. The one before stays among the past games."""
        library = rules_type.library_type() if practice else self.library(rules_type)
        rules = rules_type(rules_type.build_config(setup, library))
        summary = GameSummary(names=tuple(rules.names), started=date.today().isoformat(), practice=practice)
        state = rules.start()
        opening = Entry(
            id=1,
            actor=actor.name,
            turn=rules.status(state).turn,
            notes=(say("The game began"),),
            head=Head(tip=1),
            move=Move(command={}, parent=None, rules_version=rules.version),
        )
        with self._writing:
            with self.database.transaction():
                log = Log.create(self.database, rules, summary)
                log.append(opening, state, uid=None)
                self.documents.save("current", _OnTheTable(game=log.game))
                if not practice:
                    self.documents.save(f"setup:{rules.id}", setup)
            game = GameSnapshot(log, state, (opening,))
            self._publish(game=game, throw=None, trouble=None)
        return game

    def resume(self, number: int) -> None:
        with self._writing:
            game = self.past_game(number)
            self.documents.save("current", _OnTheTable(game=number))
            self._publish(game=game, throw=None)

    def submit(
        self,
        command: Mapping[str, Any] | TableCommand | Command,
        actor: Actor,
        *,
        uid: str | None = None,
        game: int | None = None,
    ) -> None:
        """Carry out a command and store it, or raise `RefusalError`. A `uid` seen before does nothing."""
        with self._writing:
            current = self._current(game)
            if uid and current.log.holds(uid):
                return
            parsed = parse_command(current.rules, command) if isinstance(command, Mapping) else command
            transaction = Transaction(current.log, current.recent[0], current.state, actor)
            if isinstance(parsed, Command):
                actor.require(parsed.seat)
                transaction.play(parsed)
            else:
                _HANDLERS[type(parsed)](transaction, parsed)
            transaction.actor = CAMERA
            throws.catch_up(transaction)
            self._commit(current, transaction, uid)
        for lesson in transaction.lessons:
            self.on_correction(*lesson)

    def submit_throw(self, throw: Throw) -> None:
        """Take a throw from the camera. Nobody is there to be refused, so a failure goes on every page."""
        with self._writing:
            current = self.snapshot.game
            if current is None or current.status.over or not current.requests:
                self._publish(throw=throw)
                return
            transaction = Transaction(current.log, current.recent[0], current.state, CAMERA)
            try:
                throws.receive(transaction, Sighting.of(throw))
                throws.catch_up(transaction)
                if transaction.entries and not current.log.holds(throw.id):
                    self._commit(current, transaction, throw.id, throw)
            except DataError as error:
                self._publish(trouble=say("The last throw was not saved. %(why)s", why=error.message))

    def library(self, rules_type: type[AnyRules]) -> Any:
        return self.documents.load(library_name(rules_type.id), rules_type.library_type)

    def last_setup(self, rules_type: type[AnyRules]) -> Any:
        """How the last game of these rules was set up, or `None`."""
        return self.documents.find(f"setup:{rules_type.id}", rules_type.setup_type)

    def past_games(self) -> list[tuple[int, str, GameSummary]]:
        return past_games(self.database)

    def past_game(self, number: int) -> GameSnapshot:
        return GameSnapshot.load(Log(self.database, number))

    def overwrite_with(self, database: Database) -> None:
        with self._writing:
            self.database.overwrite_with(database)
            self._reload()
        self.documents.announce_all()

    def subscribe(self, callback: Callable[[], None]) -> None:
        """Call back after every change, on the thread that made it. The callback must be quick."""
        self._subscribers.append(callback)

    def notify(self) -> None:
        """Have the pages redrawn, after a change outside the game."""
        self._publish()

    def wait(self, seen: int, timeout: float) -> TableState:
        """The first snapshot after version `seen`, or the same one when the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != seen, timeout)
            return self.snapshot

    def _current(self, expected: int | None) -> GameSnapshot:
        game = self.snapshot.game
        if game is None or expected not in (None, game.id):
            raise RefusalError(say("That game is no longer on the table."))
        return game

    def _reload(self) -> None:
        number = self.documents.load("current", _OnTheTable).game
        self._publish(game=None if number is None else self.past_game(number), throw=None)

    def _commit(
        self, before: GameSnapshot, transaction: Transaction, uid: str | None, throw: Throw | None = None
    ) -> None:
        entries = transaction.finish()
        with self.database.transaction():
            for index, (entry, state) in enumerate(entries):
                before.log.append(entry, state, uid if index == 0 else None)
            before.log.summarise(transaction.state)
            if throw and (transaction.tray.queries or transaction.tray.waiting):
                self.pictures.keep(throw)
            if not before.practice:
                self._remember(transaction)
        recent = (*(entry for entry, _ in reversed(entries)), *before.recent)[:RECENT_ENTRIES]
        game = GameSnapshot(before.log, transaction.state, recent)
        self._publish(game=game, throw=throw or self.snapshot.throw, trouble=None)

    def _remember(self, transaction: Transaction) -> None:
        for command, state in transaction.played:
            library = self.library(type(transaction.rules))
            if (taught := transaction.rules.remember(library, command, state)) not in (None, library):
                assert taught
                self.documents.save(library_name(transaction.rules.id), taught)

    def _publish(self, **changes: Any) -> None:
        with self._changed:
            self.snapshot = replace(self.snapshot, version=self.snapshot.version + 1, **changes)
            self._changed.notify_all()
        for callback in self._subscribers:
            try:
                callback()
            except Exception:  # the change is saved, and a broken listener must not make it look refused
                logger.exception("A subscriber failed")


def checked_table(path: Path) -> Table:
    """The table stored in a file, which is read through first. The caller closes its database."""
    database = Database(path)
    try:
        database.check()
        return Table(database)
    except BaseException:
        database.close()
        raise
