"""A stored class may gain a field with a default. Any other change needs a migration."""

from pathlib import Path

import pytest
from pydantic import TypeAdapter, create_model

from tests.formats.shapes import breaks, fields_of, stored_shapes

RELEASED = {
    name: set(lines)
    for path in sorted(Path(__file__).parent.glob("*/shapes.txt"))
    for section in f"\n{path.read_text(encoding='utf-8')}".split("\n# ")[1:]
    for name, *lines in [section.splitlines()]
}
SEAT = {"name": (str, ...), "credits": (int, 0)}


def test_no_released_shape_has_changed_without_a_migration():
    now = stored_shapes()
    assert len(RELEASED) > 20
    assert {name.partition("/")[0] for name in RELEASED} <= {name.partition("/")[0] for name in now}
    broken = {name: breaks(lines, now[name]) for name, lines in RELEASED.items() if name in now}
    assert {name: lines for name, lines in broken.items() if lines} == {}


@pytest.mark.parametrize(
    ("fields", "safe"),
    [
        pytest.param(SEAT | {"vp": (int, 0)}, True, id="a field with a default"),
        pytest.param(SEAT | {"credits": (int | None, 0)}, True, id="a wider type"),
        pytest.param(SEAT | {"name": (str, "")}, True, id="a default where there was none"),
        pytest.param(SEAT | {"vp": (int, ...)}, False, id="a required field"),
        pytest.param(SEAT | {"credits": (int, 5)}, False, id="another default"),
        pytest.param(SEAT | {"credits": (str, 0)}, False, id="another type"),
        pytest.param({"name": SEAT["name"], "money": SEAT["credits"]}, False, id="another name"),
    ],
)
def test_only_additions_are_safe(fields, safe):
    before, after = (fields_of(TypeAdapter(list[create_model("Seat", **each)])) for each in (SEAT, fields))
    assert (not breaks(before, after)) == safe
