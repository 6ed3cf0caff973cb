"""Changing the past: undo and redo move the head, and corrections refold the moves that followed."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

from companion.games.commands import Command, Roll
from companion.games.messages import Message, RefusalError, say
from companion.table.commands import Backdate, GoBack, Redo, Replace, Retract, Undo, parse_move
from companion.table.draft import Draft
from companion.table.entries import Entry, Move

Moves = Sequence[tuple[Entry, Move]]


def undo(draft: Draft, command: Undo) -> None:
    _require_unchanged(draft, command.tip)
    if draft.head.undo is None:
        raise RefusalError(say("There is nothing to undo."))
    undone = draft.log.entry(draft.head.tip)
    earlier = draft.log.entry(draft.head.undo).head
    draft.jump(earlier.but(redo=draft.last.id))
    if undone.move and undone.move.supersedes is None and undone.id > earlier.tip:
        draft.announce(say("Undone: %(what)s", what=_headline(undone)))
    else:
        draft.announce(say("The last correction was undone"))


def redo(draft: Draft, command: Redo) -> None:
    _require_unchanged(draft, command.tip)
    if draft.head.redo is None:
        raise RefusalError(say("There is nothing to redo."))
    draft.jump(draft.log.entry(draft.head.redo).head)
    draft.announce(say("Redone: %(what)s", what=_headline(draft.log.entry(draft.head.tip))))


def go_back(draft: Draft, command: GoBack) -> None:
    entry = draft.log.entry(command.entry)
    draft.rewind(entry.head.tip)
    draft.announce(say("Back to: %(what)s", what=_headline(entry)))


def replace(draft: Draft, command: Replace) -> None:
    correction = parse_move(draft.rules, command.command)
    draft.actor.require(correction.seat)
    (entry, move), *later = _rewind_before(draft, lambda entry, _: _is_named(entry, command.key))
    draft.actor.require(move.command.get("seat"))
    same_dice = isinstance(correction, Roll) and len(correction.dice) == len(move.dice)
    draft.play(correction, dice=move.dice if same_dice else (), supersedes=entry.id)
    corrected = _headline(draft.entries[-1][0])
    _note_lessons(draft, move, correction)
    draft.announce(say("Corrected: %(what)s", what=corrected), *_refold(draft, later))


def retract(draft: Draft, command: Retract) -> None:
    (entry, move), *later = _rewind_before(draft, lambda entry, _: _is_named(entry, command.key))
    draft.actor.require(move.command.get("seat"))
    draft.announce(say("Taken back: %(what)s", what=_headline(entry)), *_refold(draft, later))


def backdate(draft: Draft, command: Backdate) -> None:
    forgotten = parse_move(draft.rules, command.command)
    draft.actor.require(forgotten.seat)
    if draft.rules.status(draft.state).turn <= command.turn:
        raise RefusalError(say("That turn has not ended."))
    later = _rewind_before(draft, lambda _, parent: parent.turn <= command.turn)
    draft.play(forgotten)
    added = _headline(draft.entries[-1][0])
    draft.announce(
        say("Added to turn %(turn)s: %(what)s", turn=command.turn, what=added), *_refold(draft, later)
    )


def _rewind_before(draft: Draft, is_first: Callable[[Entry, Entry], bool]) -> Moves:
    """Go back past the latest move that `is_first` accepts with its parent. Returns it and all since."""
    line = draft.log.line(draft.head.tip)
    passed = []
    entry = next(line)
    for parent in line:
        assert entry.move
        if entry.move.rules_version != draft.rules.version:
            raise RefusalError(say("That was played under older rules. Go back to it, or adjust by hand."))
        passed.append((entry, entry.move))
        if is_first(entry, parent):
            draft.rewind(parent.id)
            return passed[::-1]
        entry = parent
    raise RefusalError(say("That is no longer part of the game."))


def _is_named(entry: Entry, key: str) -> bool:
    """Besides its command's key, a move answers to its number, which tells two of one key apart."""
    return entry.move is not None and key in (entry.move.key, f"entry:{entry.id}")


def _refold(draft: Draft, moves: Moves) -> list[Message]:
    """Replay each move that is still valid, and say which were not."""
    dropped = []
    for entry, move in moves:
        try:
            draft.replay(entry, move)
        except (RefusalError, ValidationError):
            dropped.append(say("No longer applies: %(what)s", what=_headline(entry)))
    return dropped


def _note_lessons(draft: Draft, move: Move, correction: Command) -> None:
    if isinstance(correction, Roll) and len(correction.dice) == len(move.dice):
        for die, before, after in zip(move.dice, move.command["dice"], correction.dice, strict=True):
            if (before["kind"], before["face"]) != (after.kind, after.face):
                draft.lessons.append((die, after.kind, after.face))


def _require_unchanged(draft: Draft, tip: int | None) -> None:
    if tip not in (None, draft.head.tip):
        raise RefusalError(say("The game has just changed. Look again first."))


def _headline(entry: Entry) -> Message:
    return entry.notes[0] if entry.notes else say("a move")
