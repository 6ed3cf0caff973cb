"""A phone without a browser, for tests that talk to a real server."""

import json
import re
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4


class Client:
    def __init__(self, link):
        self.base = link
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.get(link)

    def open(self, path, data=None, headers=()):
        return self._opener.open(Request(urljoin(self.base, path), data, dict(headers)), timeout=60)

    def get(self, path):
        with self.open(path) as response:
            return response.read().decode()

    def post(self, path, **body):
        """The status and the answer."""
        try:
            response = self.open(path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, json.load(response)

    def command(self, command, uid=None, game=1):
        return self.post("/commands", uid=uid or uuid4().hex, game=game, command=command)

    def game(self):
        return int(re.search(r'data-game="(\d+)"', self.get("/play"))[1])
