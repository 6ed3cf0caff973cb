"""Reversible edits to a JSON document, which leave alone whatever somebody else has changed since."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import zip_longest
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
            holder = holder[key] if isinstance(holder.get(key), dict) else {}
        key = edit.path[-1]
        if edit.index is not None:
            if isinstance(holder.get(key), list):
                _edit_items(holder[key], edit, edit.index)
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
    """Removals from the end, then items changed in place, then additions from the start."""
    old, new = list(map(repr, before)), list(map(repr, after))
    removed, changed, added = [], [], []
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind == "equal":
            continue
        for was, now in zip_longest(range(old_start, old_end), range(new_start, new_end)):
            if was is not None and now is not None and old[was] not in new and new[now] not in old:
                changed.append(Edit(path=path, index=now, before=(before[was],), after=(after[now],)))
                continue
            if was is not None:
                removed.append(Edit(path=path, index=was, before=(before[was],)))
            if now is not None:
                added.append(Edit(path=path, index=now, after=(after[now],)))
    yield from (*reversed(removed), *changed, *added)


def _edit_items(items: list[Any], edit: Edit, index: int) -> None:
    if edit.before and edit.before[0] in items:
        place = items.index(edit.before[0])
        items[place : place + 1] = edit.after
    elif not edit.before and edit.after[0] not in items:
        items.insert(index, edit.after[0])
