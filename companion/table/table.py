"""The one path for every change: validate, commit, then publish."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from threading import Condition, RLock
from time import monotonic, time
from typing import Any

from companion.games.commands import Command, Roll
from companion.games.messages import Message, RefusalError, say
from companion.games.model import Versioned
from companion.games.rules import AnyRules
from companion.table.commands import CAMERA, Actor, Confirm, Dismiss, TableCommand, parse_command
from companion.table.dice import throws
from companion.table.dice.pictures import Pictures
from companion.table.errors import DataError, ForbiddenError
from companion.table.handlers import carry_out
from companion.table.history.boards import Boards
from companion.table.history.entries import Entry, GameSummary, Head, Move
from companion.table.history.library import LibraryWriter
from companion.table.history.log import Log, past_games
from companion.table.history.pending import SeenThrow
from companion.table.history.preview import Preview, UnconfirmedError
from companion.table.history.snapshot import GameSnapshot, recent_of
from companion.table.history.telling import boards_after
from companion.table.history.transaction import Transaction
from companion.table.storage.database import Database
from companion.table.storage.documents import Documents, library_name
from vision.dice import Throw

logger = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 600


ON_THE_TABLE = "current"


class OnTheTable(Versioned):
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
    paused: bool = False
    """Whether the camera's throws are kept from the game."""
    missed: Throw | None = None
    """The latest throw of this pause."""


class Table:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.documents = Documents(database)
        self.pictures = Pictures(database)
        self.snapshot = TableState()
        self._shown: dict[int | None, int] = {}
        self._library = LibraryWriter(self.documents)
        self._came_finished = False
        self._proposal: tuple[object, Transaction] | None = None
        self._last_commit = monotonic()
        self._writing = RLock()
        self._changed = Condition()
        self._subscribers: list[Callable[[], None]] = []
        self._reload()

    def start(
        self, rules_type: type[AnyRules], setup: Versioned, actor: Actor, *, practice: bool = False
    ) -> GameSnapshot:
        """Put a new game on the table. The one before stays among the past games."""
        library = rules_type.library_type() if practice else self.library(rules_type)
        rules = rules_type(rules_type.build_config(setup, library))
        summary = GameSummary(
            names=tuple(rules.names), started=date.today().isoformat(), began=int(time()), practice=practice
        )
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
                log.summarise(state)
                self.documents.save(_boards_name(log.game), Boards())  # a lost game may have had this number
                self.documents.save(ON_THE_TABLE, OnTheTable(game=log.game))
                if not practice:
                    self.documents.save(f"setup:{rules.id}", setup)
            game = GameSnapshot(log, state, (opening,))
            self._put_on_table(game)
        return game

    def resume(self, number: int) -> None:
        with self._writing:
            game = self.past_game(number)
            self.documents.save(ON_THE_TABLE, OnTheTable(game=number))
            self._put_on_table(game)

    def submit(
        self,
        command: Mapping[str, Any] | TableCommand | Command,
        actor: Actor,
        *,
        uid: str | None = None,
        game: int | None = None,
        warn: bool = False,
    ) -> Message | None:
        """Carry out a command and store it, or raise `RefusalError`. A `uid` seen before does nothing.

        With `warn`, a command that has a `preview` is refused unless it comes inside a `Confirm`.
        Returns what an undo or a correction did.
        """
        with self._writing:
            current = self._current(game)
            if uid and current.log.holds(uid):
                return None
            parsed = parse_command(current.rules, command) if isinstance(command, Mapping) else command
            if isinstance(parsed, Dismiss):
                self._dismiss(current, parsed, actor)
                return None
            agreed = parsed.token if isinstance(parsed, Confirm) else None
            transaction = self._carried_out(current, parsed, actor)
            self._protect_result(current, transaction, actor)
            if warn and (preview := self._preview(transaction, actor)) and preview.token != agreed:
                raise UnconfirmedError
            self._proposal = None
            return self._commit(current, transaction, actor, uid) or transaction.announcement

    def preview(self, command: Mapping[str, Any], actor: Actor) -> Preview:
        """What a command would do to other moves. Nothing is changed."""
        with self._writing:
            game = self._current(None)
            return self._preview(self._carried_out(game, parse_command(game.rules, command), actor), actor)

    def mark_shown(self, game: int, seat: int | None, entry: int) -> None:
        """A page has shown a seat's instructions as of an entry. This is stored with the next command."""
        with self._writing:
            latest = self._current(game).recent[0].id
            self._shown[seat] = max(self._shown.get(seat, 0), min(entry, latest))

    def submit_throw(self, throw: Throw) -> None:
        """Take a throw from the camera. Nobody is there to be refused, so a failure goes on every page."""
        with self._writing:
            self.pictures.remember(throw)
            current = self.snapshot.game
            if self.snapshot.paused:
                self._publish(missed=throw)
                return
            if current is None or current.status.over or not current.rules.dice:
                self._publish(throw=throw)
                return
            transaction = Transaction(current.log, current.recent[0], current.state, CAMERA)
            try:
                throws.receive(transaction, SeenThrow.of(throw))
                if transaction.entries and not current.log.holds(throw.id):
                    self._commit(current, transaction, CAMERA, throw.id, throw)
            except DataError as error:
                self._publish(trouble=say("The last throw was not saved. %(why)s", why=error.message))

    def pause(self, paused: bool, *, counting: str | None = None) -> None:
        """Keep the camera's throws from the game, or stop doing so. `counting` names the one last missed."""
        with self._writing:
            missed = self.snapshot.missed
            self._publish(paused=paused, missed=missed if paused else None)
            if missed and missed.id == counting:
                self.submit_throw(missed)

    def library(self, rules_type: type[AnyRules]) -> Any:
        return self.documents.load(library_name(rules_type.id), rules_type.library_type)

    def last_setup(self, rules_type: type[AnyRules]) -> Any:
        """How the last game of these rules was set up, or `None`."""
        return self.documents.find(f"setup:{rules_type.id}", rules_type.setup_type)

    def past_games(self) -> list[tuple[int, str, GameSummary]]:
        return past_games(self.database)

    def past_game(self, number: int) -> GameSnapshot:
        return GameSnapshot.load(Log(self.database, number))

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """Hold play while the stored data is changed from outside, and then take it up afresh."""
        with self._writing:
            yield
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

    def _carried_out(self, game: GameSnapshot, command: TableCommand | Command, actor: Actor) -> Transaction:
        """A command is tried, previewed and confirmed with one replay, unless play goes on meanwhile."""
        if isinstance(command, Confirm):
            command = parse_command(game.rules, command.command)
        asked = game.log, game.recent[0].id, command, actor
        if self._proposal is None or self._proposal[0] != asked:
            self._proposal = asked, carry_out(game, command, actor)
        return self._proposal[1]

    def _preview(self, transaction: Transaction, actor: Actor) -> Preview:
        return Preview.of(transaction, self._library.would_lose(transaction, actor))

    def _protect_result(self, game: GameSnapshot, transaction: Transaction, actor: Actor) -> None:
        """Those who have just played a game may still put their own moves, or a roll, right."""
        if actor.is_host or game.practice or not game.status.over:
            return
        stands = (transaction.status.over, transaction.status.winners) == (True, game.status.winners)
        moves = [move for _, move in transaction.played if not move.names_winners]
        mends = any(move.seat is not None or isinstance(move, Roll) for move in moves)
        seated = (actor.seats or frozenset()).difference(game.status.absent)
        if self._came_finished or not seated or not (stands or mends):
            raise ForbiddenError(say("Only the host can reopen a finished game."))

    def _reload(self) -> None:
        number = self.documents.load(ON_THE_TABLE, OnTheTable).game
        self._put_on_table(None if number is None else self.past_game(number))

    def _dismiss(self, game: GameSnapshot, command: Dismiss, actor: Actor) -> None:
        actor.require(command.seat)
        boards = (
            game.boards.of(seat).dismissed(command.entry) if seat == command.seat else game.boards.of(seat)
            for seat in game.board_seats
        )
        game = game.with_boards(Boards(boards=tuple(boards)))
        self.documents.save(_boards_name(game.id), game.boards)
        self._publish(game=game)

    def _commit(
        self,
        before: GameSnapshot,
        transaction: Transaction,
        actor: Actor,
        uid: str | None,
        throw: Throw | None = None,
    ) -> Message | None:
        log, now = before.log, monotonic()
        with self.database.transaction():
            withheld = self._library.update(transaction, actor)
            entries = transaction.finish()
            for index, (entry, state) in enumerate(entries):
                log.append(entry, state, uid if index == 0 else None)
            pause = now - self._last_commit
            log.summarise(transaction.state, pause if pause < _LONGEST_PAUSE_SECONDS else 0)
            if throw and (transaction.tray.queries or transaction.tray.waiting):
                self.pictures.keep(throw)
            latest = [entry for entry, _ in reversed(entries)]
            game = GameSnapshot(log, transaction.state, recent_of([*latest, *before.recent]))
            game = game.with_boards(boards_after(transaction, before, game, self._shown))
            if game.boards != before.boards:
                self.documents.save(_boards_name(game.id), game.boards)
        log.cache(entries)
        self._last_commit = now
        self._came_finished &= game.status.over
        self._publish(game=game, throw=throw or self.snapshot.throw, trouble=None)
        return withheld

    def _put_on_table(self, game: GameSnapshot | None) -> None:
        self._shown.clear()
        self._library = LibraryWriter(self.documents)
        self._came_finished = game is not None and game.status.over
        self._last_commit = monotonic()
        if game:
            game = game.with_boards(self.documents.load(_boards_name(game.id), Boards))
        self._publish(game=game, throw=None, trouble=None, paused=False, missed=None)

    def _publish(self, **changes: Any) -> None:
        with self._changed:
            self.snapshot = replace(self.snapshot, version=self.snapshot.version + 1, **changes)
            self._changed.notify_all()
        for callback in self._subscribers:
            try:
                callback()
            except Exception:  # the change is saved, and a broken listener must not make it look refused
                logger.exception("A subscriber failed")


def _boards_name(game: int) -> str:
    return f"boards:{game}"
