"""Checks an installed `companion`, away from the checkout: `python -m tests.installed_demo PATH`."""

import re
import sys
from tempfile import TemporaryDirectory

from companion.bench.phone import Phone
from tests.serving import Served, eventually


def check(companion):
    with TemporaryDirectory() as folder, Served(folder, command=(companion, "demo"), cwd=folder) as demo:
        phone = Phone(demo.join_url)
        # A die on the screen means that the cards, the renderer, the models and the reader are all there.
        eventually(lambda: "throw.jpg" in phone.get("/screen") and 'id="rolled"' in phone.get("/screen"), 180)
        files = set(re.findall(r'"(/[^"#]*static/[^"#]+)', phone.get("/screen")))
        assert len(files) > 5
        assert all(phone.get(path) for path in files)
        phone.post("/language", language="es")
        assert "Deshacer" in phone.get("/screen")


if __name__ == "__main__":
    check(sys.argv[1])
