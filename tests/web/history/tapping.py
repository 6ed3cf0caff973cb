"""A phone without a browser: it finds a page's buttons, and does what their data attributes say."""

import json
from collections import defaultdict
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import count
from urllib.parse import urlencode

_VOID = {"br", "hr", "img", "input", "link", "meta", "source"}
_INHERITED = ("data-past", "data-seat")
_uids = map(str, count())


@dataclass
class Control:
    attributes: dict
    within: tuple
    """The ids of the elements round it."""
    text: str = ""

    @property
    def command(self):
        return json.loads(self.attributes.get("data-command", "null"))

    @property
    def sheet(self):
        return self.attributes.get("data-sheet")

    @property
    def arguments(self):
        return json.loads(self.attributes.get("data-arguments", "{}"))

    def keys(self):
        """What the page's script makes of a button that stands for every sector of the console."""
        name = self.attributes["data-every-key"]
        arguments = (json.dumps(self.arguments | {name: number}) for number in range(1, 13))
        return [Control(self.attributes | {"data-arguments": each}, self.within) for each in arguments]


class _Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.texts, self._open = [], defaultdict(str), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag in _VOID:
            return
        own, control = dict(attrs), None
        if {"data-command", "data-sheet"} & own.keys() and "disabled" not in own:
            inherited = {name: outer[name] for outer, _ in self._open for name in _INHERITED if name in outer}
            ids = tuple(outer["id"] for outer in (*(outer for outer, _ in self._open), own) if "id" in outer)
            control = Control(inherited | own | {"tag": tag}, ids, own.get("aria-label", ""))
            self.found += control.keys() if "data-every-key" in own else [control]
        self._open.append((own, control))

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._open.pop()

    def handle_data(self, data):
        for attributes, control in self._open:
            self.texts[attributes.get("id")] += data
            if control:
                control.text = " ".join(f"{control.text} {data}".split())


class Phone:
    def __init__(self, client, seat):
        self.client, self.seat = client, seat
        assert client.post("/seats", json={"seat": seat, "take": True}).status_code == 200
        self.home()

    def home(self):
        return self.open(f"/play?seat={self.seat}")

    def ledger(self):
        return self.open(f"/sheets/ledger?seat={self.seat}")

    def open(self, url):
        page = self.client.get(url)
        assert page.status_code == 200, f"{url}: {page.text}"
        self.url, self.html, self._parsed = url, page.text, _Controls(page.text)
        self.controls = self._parsed.found
        return self

    def text_of(self, element):
        return self._parsed.texts[element]

    def find(self, text="", *, within=None, **fields):
        """The controls with this text, and these fields in their command or their sheet's arguments."""
        return [
            control
            for control in self.controls
            if text in control.text
            and within in (None, *control.within)
            and fields.items() <= (control.command or control.arguments).items()
        ]

    def tap(self, text="", **where):
        found = self.find(text, **where)
        assert found, f"no {text!r} {where} among {[control.text for control in self.controls]}"
        return self.press(found[0])

    def press(self, control, **filled_in):
        """After a command the phone shows its preview, if it has one, or else the seat's page."""
        past = control.attributes.get("data-past")
        if control.sheet:
            arguments = {"seat": control.attributes.get("data-seat"), "past": past, **control.arguments}
            given = {
                name: json.dumps(value) if isinstance(value, bool) else value
                for name, value in (arguments | filled_in).items()
                if value is not None
            }
            return self.open(f"/sheets/{control.sheet}?{urlencode(given)}")
        sent = {"uid": next(_uids), "game": 1, "command": control.command | filled_in, "past": past}
        answer = self.client.post("/commands", json=sent)
        if preview := answer.json.get("sheet"):
            return self.open(preview)
        assert answer.status_code == 200, f"{answer.json['error']} {sent}"
        return self.home()
