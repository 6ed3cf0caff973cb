"""Finds every translatable message. `python -m tests.web.messages` prints those that lack Spanish."""

import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from web.languages import catalogue

ROOT = Path(__file__).parents[2]
_KEYWORDS = {**DEFAULT_KEYWORDS, "say": (1,), "say_count": (1, 2), "DeviceError": (1,), "NoCameraError": (1,)}
_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.html": {"trimmed": "true", "silent": "false"}}


def used_messages():
    used = Catalog(locale="es")
    for package in ("companion", "hardware", "vision", "web"):
        for path, _, text, _, context in extract_from_dir(ROOT / package, _METHODS, _OPTIONS, _KEYWORDS):
            if text and all(text):
                used.add(text, locations=[(f"{package}/{path}", None)], context=context)
    return used


@cache
def released_sentences():
    """Logs keep their sentences in English, so these need Spanish long after the code has reworded them."""
    lists = ROOT.glob("tests/formats/*/sentences.txt")
    return {text for path in lists for text in path.read_text(encoding="utf-8").splitlines()}


def untranslated(used):
    spanish = catalogue("es")
    for message in filter(lambda message: message.id, used):
        found = spanish.get(message.id, message.context)
        if not (found and found.string and all(found.string)):
            yield message


if __name__ == "__main__":
    missing = Catalog(locale="es")
    for message in untranslated(used_messages()):
        if any(path.startswith(tuple(sys.argv[1:]) or "") for path, _ in message.locations):
            missing[message.id] = message
    write_po(sys.stdout.buffer, missing, omit_header=True, width=110)
