"""Every form of every page and sheet, filled in wrongly, is answered in plain words of its language."""

import io
import json
import re
from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest

from companion.games.catalogue import GAMES
from tests.web.games_in_progress import game_in_progress
from tests.web.test_access import every_route, sit

WRONG = ("", "no good!\0", "x" * 400, -1, 1.5, 10**9)
_JARGON = re.compile(
    r"\w_\w|[a-z]\.[a-z]+\.|\[\^|\\[wdp]|[Vv]alue error|should (be|have|match)|Input |pattern|%\("
)


@dataclass
class Form:
    url: str
    body: dict
    is_command: bool
    fields: dict = field(default_factory=dict)
    uploads: list = field(default_factory=list)


class Page(HTMLParser):
    """A page's forms, and the sheets that it opens."""

    def __init__(self, text):
        super().__init__()
        self.forms, self.sheets, self._form = [], [], None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and ("data-command" in given or "data-post" in given):
            body = json.loads(given.get("data-command") or given["data-body"])
            self._form = Form(given.get("data-post", "/commands"), body, "data-command" in given)
            self.forms.append(self._form)
        elif tag == "button" and "data-sheet" in given:
            self.sheets.append((given["data-sheet"], json.loads(given["data-arguments"])))
        elif self._form and given.get("type") == "file":
            self._form.uploads.append(given["name"])
        elif self._form and tag in ("input", "select", "textarea") and "name" in given:
            self._form.fields.setdefault(given["name"], given.get("value") or None)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def forms_from(phone, paths):
    waiting, opened = deque(paths), set()
    while waiting:
        with phone.get(waiting.popleft()) as answer:
            page = Page(answer.text if answer.status_code == 200 and answer.mimetype == "text/html" else "")
        yield from page.forms
        for name, arguments in page.sheets:
            if (name, *arguments) not in opened:
                opened.add((name, *arguments))
                given = {key: value for key, value in arguments.items() if key != "seat"}
                waiting.append(f"/sheets/{name}?{urlencode({'seat': 0, **given})}")


def filled(form, fields):
    """Much as forms.js does it: empty fields are left out, and a list holds one item."""
    body = deepcopy(form.body)
    for name, value in fields.items():
        if value is None:
            continue
        *path, last = re.sub(r"\.\d+", "[]", name).split(".")
        target = body
        for step in path:
            if not isinstance(target.get(key := step.removesuffix("[]")), dict | list):
                target[key] = {} if key == step else [{}]
            target = target[key] if key == step else target[key][0]
        target[last.removesuffix("[]")] = [value] if last.endswith("[]") else value
    return {"uid": repr(hash(repr(body))), "game": 1, "command": body} if form.is_command else body


def wrong_requests(form):
    for content in (b"", b"\xff\xfe?", b"name,cost\nTug,many\n,1\n") if form.uploads else ():
        yield lambda content=content: {"data": {name: (io.BytesIO(content), "x") for name in form.uploads}}
    for place, name in enumerate(form.fields):
        # Two wrong values a field, in rotation, keep this quick.
        for value in (WRONG[place % 3], WRONG[3 + place % 3]) if len(form.fields) > 3 else WRONG:
            yield lambda name=name, value=value: {"json": filled(form, {**form.fields, name: value})}


def complaints(phone, url, request, language):
    answer = phone.post(url, headers={"Accept-Language": language}, **request())
    assert answer.status_code < 500, url
    return (
        []
        if answer.status_code == 200
        else [each["text"] for each in answer.json.get("problems", ())] or [answer.json["error"]]
    )


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_form_is_refused_in_plain_spanish(app, table, host, rules):
    table.database.rows("PRAGMA synchronous = OFF")
    variant = list(rules.variants)[-1]
    game_in_progress(table, ("Amber", "Teal")[: rules.variants[variant][0]], moves=12, variant=variant)
    sit(host, 0)
    paths = ["/play", f"/new/{rules.id}"]
    if rules.id == "space-base":
        assert host.post("/space-base/campaign", json={"story": 12}).status_code == 200
        paths += [path for method, path in every_route(app) if method == "GET" and "/1" not in path]
    forms = {(form.url, form.body.get("type"), *form.fields): form for form in forms_from(host, paths)}
    said = set()
    for form in forms.values():
        for request in wrong_requests(form):
            if spanish := complaints(host, form.url, request, "es"):
                assert not set(spanish) & set(complaints(host, form.url, request, "en")), form.url
                said.update(spanish)
    assert len(forms) >= 3
    assert len(said) >= 3
    assert [text for text in said if _JARGON.search(text)] == []


def test_a_problem_names_its_field_for_the_page_and_not_in_its_words(host):
    answer = host.post("/new/space-base", json={"names": ["Amber", "x" * 30]}).json
    assert answer["problems"] == [
        {"field": "names.1", "text": "That is too long. It may have 24 characters."}
    ]
