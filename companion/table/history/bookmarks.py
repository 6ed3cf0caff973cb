"""A point in a game's past, at which a page is opened again to change or add a move."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any

from pydantic import StringConstraints

from companion.games.commands import Command
from companion.table.commands import Insert, Replace, parse_command
from companion.table.history.entries import Entry
from companion.table.history.revisions import find_move
from companion.table.history.snapshot import GameSnapshot

BookmarkName = Annotated[str, StringConstraints(pattern=r"^(before|after|instead|end):[0-9]{1,9}$")]
"""Just before, after or instead of the move with this origin, or just before the end of this turn."""


@dataclass(frozen=True)
class Bookmark:
    game: GameSnapshot
    """As it stands now."""
    move: Entry | None
    """The move that follows the bookmark, or `None` if nothing has happened since."""
    instead: bool = False

    @classmethod
    def find(cls, game: GameSnapshot, name: BookmarkName) -> "Bookmark":
        place, _, number = name.partition(":")
        if place == "end":
            return cls(game, game.ending(int(number)))
        move = find_move(game.line(), f"entry:{number}")
        if place == "before":
            return cls(game, _with_its_throw(game, move))
        return cls(game, _following(game, move) if place == "after" else move, place == "instead")

    def snapshot(self) -> GameSnapshot:
        return self.game.before(self.move) if self.move else self.game

    def correction(self, request: Mapping[str, Any]) -> Mapping[str, Any]:
        """What a command given at this point means for the game as it stands."""
        command = parse_command(self.game.rules, request)
        if self.move is None or not isinstance(command, Command):
            return request
        key, earlier = f"entry:{self.move.origin}", self.game.log.command(self.move.played)
        alike = type(command) is type(earlier) or (command.key and command.key == earlier.key)
        if self.instead and alike:
            return Replace(key=key, command=dict(request)).model_dump()
        return Insert(before=key, command=dict(request)).model_dump()


def _with_its_throw(game: GameSnapshot, move: Entry) -> Entry:
    """Before a turn's roll is also before the dice that go with it and count first, as Plutonium does."""
    address, first = move.played.address, move
    if address and game.rules.opens_turn(game.log.command(move.played)):
        for entry in takewhile(lambda entry: entry.turn == move.turn, game.log.line(move.id)):
            if entry.played.is_roll and (entry.played.address or address).precedes(address):
                first = entry
    return first


def _following(game: GameSnapshot, move: Entry) -> Entry | None:
    """A card that is entered at a bookmark must come before it, to be picked there."""
    following = None
    for entry in game.line():
        if entry.id == move.id:
            break
        if not game.log.command(entry.played).timeless:
            following = entry
    return following
