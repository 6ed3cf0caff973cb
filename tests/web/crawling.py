"""Finds Space Base's pages and sheets by itself, from the routes and from whatever they link to."""

import html
import json
import re
from collections import deque
from urllib.parse import parse_qsl, urlencode, urlsplit

from web.games.catalogue import PAGES

_LINK = re.compile(r'<a [^>]*href="(/[^"#]*)"')
_OPENER = re.compile(r"""data-(?:sheet|then)="(\w+)"(?: data-arguments='([^']*)')?""")
_OTHER_GAMES = tuple(rules for rules in PAGES if rules != "space-base")


def crawl(app, phone, seat, *, leaving_out=()):
    """Each address that answers with text, and the text. Of those that differ only in values, the first."""
    routes = (rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments)
    waiting, seen = deque(["/play", *(rule.rule for rule in routes)]), set()
    while waiting:
        address = waiting.popleft()
        path, query = urlsplit(address)[2:4]
        kind = (re.sub(r"\d+", "N", path), *sorted(name for name, _ in parse_qsl(query)))
        if kind in seen or path in leaving_out or any(other in path for other in _OTHER_GAMES):
            continue
        with phone.get(address) as answer:
            if answer.status_code != 200:
                continue
            seen.add(kind)
            if answer.mimetype not in ("text/html", "text/csv"):
                continue
            text = answer.text
        yield address, text
        waiting += map(html.unescape, _LINK.findall(text))
        for name, arguments in _OPENER.findall(text):
            query = urlencode({"seat": seat, **json.loads(html.unescape(arguments or "{}"))})
            waiting.append(f"/sheets/{name}?{query}")
