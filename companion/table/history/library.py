"""Keeping a game's library in step with its line: a move that leaves takes back what it taught."""

from typing import Any

from pydantic import ValidationError

from companion.games.library import Library
from companion.games.messages import Message, say
from companion.table.commands import Actor
from companion.table.history.patches import Edit, edits_between, inverse, patched
from companion.table.history.transaction import Transaction
from companion.table.storage.documents import Documents, library_name


class LibraryWriter:
    """For one game, while it is on the table. A guest may add, and may change only what they added."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._added_by: dict[str, str | Message] = {}

    def would_lose(self, transaction: Transaction, actor: Actor) -> list[Message | str]:
        """The titles of what would go, or go back, with the moves that leave the line."""
        if transaction.log.practice or not (edits := _edits(transaction)):
            return []
        stored = self._load(transaction)
        library, _ = self._permitted(stored, _patched(stored, edits), actor)
        return list(stored.changed_in(library).values())

    def update(self, transaction: Transaction, actor: Actor) -> Message | None:
        """Call inside the database's transaction, before the entries are stored: they record what was taught.

        Returns what a guest is told about changes that the library did not take.
        """
        rules, edits = transaction.rules, _edits(transaction)
        lessons = [
            (entry, command, state)
            for entry, command in transaction.played
            if rules.teaches(command, state := transaction.state_after(entry.id))
        ]
        if transaction.log.practice or not (edits or lessons):
            return None
        stored = self._load(transaction)
        library, withheld = self._permitted(stored, _patched(stored, edits), actor)
        for entry, command, state in lessons:
            if learnt := rules.remember(library, command, state):
                learnt, refused = self._permitted(library, learnt, actor)
                taught = tuple(edits_between(_plain(library), _plain(learnt)))
                for each in list(transaction.entries.values()):
                    if each.origin == entry.origin:
                        transaction.entries[each.id] = each.replace(move=each.played.replace(taught=taught))
                library, withheld = learnt, withheld + refused
        if library != stored:
            self._documents.save(library_name(rules.id), library)
            self._added_by |= dict.fromkeys(library.known().keys() - stored.known().keys(), actor.name)
        if not withheld:
            return None
        return say("Changed for this game only: %(what)s. The host can change it for good.", what=withheld)

    def _load(self, transaction: Transaction) -> Library:
        return self._documents.load(library_name(transaction.rules.id), transaction.rules.library_type)

    def _permitted(
        self, before: Library, after: Library, actor: Actor
    ) -> tuple[Library, tuple[Message | str, ...]]:
        """As much of a change as the actor may make, and the titles of the rest."""
        changed = {} if actor.is_host or after is before else before.changed_in(after)
        withheld = {key: title for key, title in changed.items() if self._added_by.get(key) != actor.name}
        return after.taking(withheld, before) if withheld else after, tuple(withheld.values())


def _edits(transaction: Transaction) -> list[Edit]:
    lines = transaction.divergence()
    undone = [edit for entry in reversed(lines.left) for edit in inverse(entry.played.taught)]
    return undone + [edit for entry in lines.entered for edit in entry.played.taught]


def _patched(library: Library, edits: list[Edit]) -> Library:
    try:
        return library.model_validate(patched(_plain(library), edits)) if edits else library
    except ValidationError:  # it has been edited since, in a way that these edits contradict
        return library


def _plain(library: Library) -> Any:
    return library.model_dump(mode="json")
