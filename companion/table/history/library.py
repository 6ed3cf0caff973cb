"""Keeping a game's library in step with its line: a move that leaves takes back what it taught."""

from typing import Any

from pydantic import ValidationError

from companion.table.history.patches import edits_between, inverse, patched
from companion.table.history.transaction import Transaction
from companion.table.storage.documents import Documents, library_name


def update_library(documents: Documents, transaction: Transaction) -> None:
    """Call inside the database's transaction, before the entries are stored: they record what was taught."""
    rules, lines = transaction.rules, transaction.divergence()
    edits = [edit for entry in reversed(lines.left) for edit in inverse(entry.played.taught)]
    edits += [edit for entry in lines.entered for edit in entry.played.taught]
    lessons = [
        (entry, command, state)
        for entry, command in transaction.played
        if rules.teaches(command, state := transaction.state_after(entry.id))
    ]
    if not (edits or lessons):
        return
    name = library_name(rules.id)
    library = stored = documents.load(name, rules.library_type)
    if edits:
        try:
            library = rules.library_type.model_validate(patched(_plain(library), edits))
        except ValidationError:  # it has been edited since, in a way that these edits contradict
            library = stored
    for entry, command, state in lessons:
        if learnt := rules.remember(library, command, state):
            taught = tuple(edits_between(_plain(library), _plain(learnt)))
            for each in list(transaction.entries.values()):
                if each.origin == entry.origin:
                    transaction.entries[each.id] = each.replace(move=each.played.replace(taught=taught))
            library = learnt
    if library != stored:
        documents.save(name, library)


def _plain(library: Any) -> Any:
    return library.model_dump(mode="json")
