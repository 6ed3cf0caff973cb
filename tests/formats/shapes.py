"""Every stored field, a line each."""

import json
from importlib import import_module

from pydantic import TypeAdapter

from companion.games.catalogue import GAMES
from companion.games.library import Library
from companion.games.model import Versioned


def stored_shapes():
    """By name and format, such as `Entry/2`."""
    import_module("companion.app")  # and with it all that is stored
    shapes = {
        f"{shape.__name__}/{len(shape.migrations) + 1}": fields_of(TypeAdapter(shape))
        for shape in (*Versioned.__subclasses__(), *Library.__subclasses__())
        if shape is not Library and not shape.__module__.startswith(("companion.bench", "tests"))
    }
    for rules in GAMES.values():
        shapes[f"{rules.id}-command/{len(rules.command_migrations) + 1}"] = fields_of(rules.commands)
    return shapes


def fields_of(adapter):
    """By path, so that the names of classes do not matter. Limits are left out, as loading ignores them."""
    schema = adapter.json_schema(mode="serialization")
    return set(_lines(schema, "", schema.get("$defs", {})))


def _lines(node, path, classes):
    if name := node.get("$ref", "").rpartition("/")[2]:
        inner = dict(classes)  # without this class, as a message may hold messages
        yield from _lines(inner.pop(name, {}), path, inner)
    elif choices := node.get("anyOf") or node.get("oneOf"):
        for choice in choices:
            yield from _lines(choice, path, classes)
    elif fields := node.get("properties"):
        path += "".join(f"<{field['const']}>" for field in fields.values() if "const" in field)
        yield f"{path}: object"
        for name, field in fields.items():
            default = f"= {json.dumps(field.get('default'))}"
            yield f"{path}.{name}: {'required' if name in node.get('required', ()) else default}"
            yield from _lines(field, f"{path}.{name}", classes)
    else:
        yield from (f"{path}: {kind}" for kind in node.get("enum", [node.get("type", "any")]))
        for index, part in enumerate(node.get("prefixItems", ())):
            yield from _lines(part, f"{path}[{index}{part.get('title', '')}]", classes)
        for part in (node.get("items"), node.get("additionalProperties")):
            if isinstance(part, dict):
                yield from _lines(part, f"{path}[]", classes)


def breaks(released, now):
    """The changes that values stored in the released shape would not survive."""
    paths = {line.partition(": ")[0] for line in released}
    lost = {line for line in released - now if not (line.endswith(": required") or _grew(line, now))}
    demanded = {line for line in now - released if line.endswith(": required")}
    return sorted(lost | {line for line in demanded if line.rpartition(".")[0] in paths})


def _grew(line, now):
    """Whether a default that is an object has gained fields, and kept those that it had."""
    path, is_object, fields = line.partition(": = {")
    defaults = (each.partition(": = ")[2] for each in now if is_object and each.startswith(f"{path}: = {{"))
    return any(json.loads("{" + fields).items() <= json.loads(each).items() for each in defaults)
