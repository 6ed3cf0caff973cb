"""Checks each use of picamera2 in our camera against the real package's source, given as the argument."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

OURS = Path(__file__).parents[1] / "hardware/cameras/pi.py"
CLASS_OF_RECEIVER = {
    "self._camera": "Picamera2",
    "picamera2": "Picamera2",
    "_picamera2()": "Picamera2",
    "request": "CompletedRequest",
}


def real_members(package: Path) -> dict[tuple[str, str], ast.FunctionDef]:
    """By class and name. An implementation follows its overloads, so it is the one that is kept."""
    modules = (ast.parse((package / name).read_text()) for name in ("picamera2.py", "request.py"))
    classes = (node for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    return {
        (owner.name, member.name): member
        for owner in classes
        for member in owner.body
        if isinstance(member, ast.FunctionDef)
    }


def our_uses() -> Iterator[tuple[str, str, ast.Call | None]]:
    """The class, the member, and the call unless the member is only read."""
    nodes = list(ast.walk(ast.parse(OURS.read_text())))
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and (owner := CLASS_OF_RECEIVER.get(ast.unparse(node.value))):
            yield owner, node.attr, calls.get(node)
        elif isinstance(node, ast.Name) and node.id == "picamera2" and node in calls:
            yield "Picamera2", "__init__", calls[node]


def fits(member: ast.FunctionDef, call: ast.Call | None) -> bool:
    decorators = {ast.unparse(decorator) for decorator in member.decorator_list}
    if call is None or "property" in decorators:
        return call is None and "property" in decorators
    names = [argument.arg for argument in member.args.args][0 if "staticmethod" in decorators else 1 :]
    required = names[: len(names) - len(member.args.defaults)]
    given = names[: len(call.args)] + [keyword.arg for keyword in call.keywords]
    return len(call.args) <= len(names) and set(required) <= set(given) <= set(names)


def main(package: Path) -> None:
    members, uses = real_members(package), list(our_uses())
    if {owner for owner, _, _ in uses} != set(CLASS_OF_RECEIVER.values()):
        sys.exit(f"{OURS} no longer uses the names that this check looks for")
    misfits = [
        f"{owner}.{name} does not fit {package}"
        for owner, name, call in uses
        if (owner, name) not in members or not fits(members[owner, name], call)
    ]
    sys.exit("\n".join(misfits) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
