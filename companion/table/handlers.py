"""From a command to the entries that it would add to the log."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.games.commands import Command
from companion.games.messages import say
from companion.games.model import Model
from companion.table import commands
from companion.table.commands import CAMERA, Actor, TableCommand
from companion.table.dice import answers, throws
from companion.table.errors import MalformedError
from companion.table.history import revisions, undo
from companion.table.history.snapshot import GameSnapshot
from companion.table.history.transaction import Transaction

_HANDLERS: Mapping[type[Model], Callable[[Transaction, Any], None]] = {
    commands.Undo: undo.undo,
    commands.Redo: undo.redo,
    commands.GoBack: revisions.go_back,
    commands.Replace: revisions.replace,
    commands.Retract: revisions.retract,
    commands.Insert: revisions.insert,
    commands.IdentifyDie: answers.identify,
    commands.AcceptThrow: answers.accept,
    commands.IgnoreThrow: answers.ignore,
    commands.InterpretThrow: answers.interpret,
}


def carry_out(game: GameSnapshot, command: TableCommand | Command, actor: Actor) -> Transaction:
    transaction = Transaction(game.log, game.recent[0], game.state, actor)
    if isinstance(command, Command):
        transaction.play(command)
    elif handler := _HANDLERS.get(type(command)):
        handler(transaction, command)
    else:
        raise MalformedError(say("That request could not be read."))
    transaction.actor = CAMERA
    throws.catch_up(transaction)
    return transaction
