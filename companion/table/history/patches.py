"""Reversible edits to a JSON document, which leave alone whatever somebody else has changed since."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from companion.games.model import Model


class Edit(Model):
    """A change to one value or, with an `index`, to one item of a list."""

    path: tuple[str, ...]
    index: int | None = None
    before: tuple[Any, ...] = ()
    """The old value, or nothing if there was none."""
    after: tuple[Any, ...] = ()


def edits_between(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            if key in before and key in after:
                yield from edits_between(before[key], after[key], (*path, key))
            else:
                yield Edit(path=(*path, key), before=_held(before, key), after=_held(after, key))
    elif _is_records(before) and _is_records(after):
        yield from _item_edits(before, after, path)
    else:
        yield Edit(path=path, before=(before,), after=(after,))


def inverse(edits: Sequence[Edit]) -> list[Edit]:
    return [edit.replace(before=edit.after, after=edit.before) for edit in reversed(edits)]


def patched(document: Any, edits: Sequence[Edit]) -> Any:
    """A copy with each edit made whose old value is still there."""
    document = deepcopy(document)
    for edit in edits:
        holder = document
        for key in edit.path[:-1]:
            holder = holder.get(key) or {}
        key = edit.path[-1]
        if edit.index is not None:
            _edit_items(holder.get(key) or holder.setdefault(key, []), edit, edit.index)
        elif _held(holder, key) == edit.before:
            if edit.after:
                holder[key] = edit.after[0]
            else:
                del holder[key]
    return document


def _held(mapping: dict[str, Any], key: str) -> tuple[Any, ...]:
    return (mapping[key],) if key in mapping else ()


def _is_records(value: Any) -> bool:
    """Lists of objects, such as cards, are edited item by item. Any other list is one value."""
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _item_edits(before: list[Any], after: list[Any], path: tuple[str, ...]) -> Iterator[Edit]:
    old, new = set(map(repr, before)), set(map(repr, after))
    removed = [(index, item) for index, item in enumerate(before) if repr(item) not in new]
    added = [(index, item) for index, item in enumerate(after) if repr(item) not in old]
    if len(removed) == len(added) == 1 and removed[0][0] == added[0][0]:
        yield Edit(path=path, index=added[0][0], before=(removed[0][1],), after=(added[0][1],))
        return
    yield from (Edit(path=path, index=index, before=(item,)) for index, item in reversed(removed))
    yield from (Edit(path=path, index=index, after=(item,)) for index, item in added)


def _edit_items(items: list[Any], edit: Edit, index: int) -> None:
    if edit.before and edit.before[0] in items:
        place = items.index(edit.before[0])
        items[place : place + 1] = edit.after
    elif not edit.before and edit.after[0] not in items:
        items.insert(index, edit.after[0])
