"""A turn on WebKit, Firefox and a television's Chromium 87, on plain HTTP.

`.ci/browsers` starts their drivers. Playwright drives only its own builds, so this speaks WebDriver.
Screenshots go to `build/browsers`.
"""

import json
import os
import time
from base64 import b64decode
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from PIL import Image

from companion.games.space_base import SpaceBase
from companion.games.space_base.model.setup import SpaceBaseSetup
from tests.browser.pages import insecure
from tests.browser.tables import HOST, live_table
from tests.serving import eventually

_MINI_BROWSER = "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser"
DRIVERS = {
    "webkit": (4441, {"webkitgtk:browserOptions": {"binary": _MINI_BROWSER, "args": ["--automation"]}}),
    "firefox": (4442, {"moz:firefoxOptions": {"binary": "/usr/lib/firefox-esr/firefox-esr"}}),
    "chromium-87": (4443, {}),
}
_FIND = """const [selector, text] = arguments;
const found = [...document.querySelectorAll(selector)]
    .find((each) => each.getClientRects().length && each.textContent.includes(text));"""
_WHERE_TO_TAP = """if (!found || found.disabled) return null;
found.scrollIntoView({block: "nearest"});
const box = found.getBoundingClientRect();
const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
return found.contains(document.elementFromPoint(...point)) ? point : null;"""
_NOTE_ERRORS = """if (window.errors) return;
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
_SET_HIDDEN = """Object.defineProperty(document, "hidden", {value: arguments[0], configurable: true});
document.dispatchEvent(new Event("visibilitychange"));"""


class Browser:
    def __init__(self, name):
        port, capabilities = DRIVERS[name]
        self._name, self._url = name, f"http://127.0.0.1:{port}/session"
        self._url += "/" + self._ask("", capabilities={"alwaysMatch": capabilities})["sessionId"]

    def close(self):
        self._ask("", method="DELETE")

    def open(self, url, width, height):
        self._ask("/window/rect", width=width, height=height)
        self._ask("/url", url=insecure(url))

    def run(self, script, *arguments):
        return self._ask("/execute/sync", script=script, args=arguments)

    def shows(self, selector, text=""):
        return self._until(_FIND + "return found && [found.textContent.trim()];", selector, text)[0]

    def tap(self, selector, text=""):
        """With the pointer, so whatever covers a control is found out."""
        time.sleep(0.5)  # for a sheet to stop moving, and so that two taps are no double tap
        x, y = map(int, self._until(_FIND + _WHERE_TO_TAP, selector, text))
        self.run(_NOTE_ERRORS)
        presses = [{"type": name, "button": 0} for name in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        self._ask("/actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def photograph(self, moment):
        time.sleep(1.5)
        Path("build/browsers").mkdir(parents=True, exist_ok=True)
        path = Path(f"build/browsers/{self._name}-{moment}.png")
        if self._name == "webkit":  # with no graphics card, its driver never answers
            pixels = Path(os.environ["FRAMEBUFFER"]).read_bytes()[-1280 * 900 * 4 :]
            Image.frombytes("RGB", (1280, 900), pixels, "raw", "BGRX").save(path)
        else:
            path.write_bytes(b64decode(self._ask("/screenshot", method="GET")))

    def _until(self, script, *arguments):
        try:
            return eventually(lambda: time.sleep(0.2) or self.run(script, *arguments))
        except AssertionError:
            self.photograph("failed")
            pytest.fail(f"No {arguments}. Errors: {self.run('return window.errors')}")

    def _ask(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        request = Request(self._url + path, data, {"Content-Type": "application/json"}, method=method)
        try:
            with urlopen(request, timeout=120) as answer:
                return json.load(answer)["value"]
        except HTTPError as refusal:
            pytest.fail(refusal.read().decode())


@pytest.fixture(params=DRIVERS)
def browser(request):
    with closing(Browser(request.param)) as browser:
        yield browser


def test_join_roll_buy_undo_sleep_and_return(browser, folder):
    with live_table(folder) as live:
        live.table.start(SpaceBase, SpaceBaseSetup(names=("Amber", "Coral"), mode="base"), HOST)
        for seat, ship in enumerate(("L1-06b", "L1-01a")):  # Amber starts, with 2 credits
            live.play({"type": "draft", "seat": seat, "picks": [{"card": ship}]})

        def expect_credits(amount):
            eventually(lambda: live.game.status.tallies[0]["credits"] == amount)
            eventually(lambda: browser.shows("#counter-credits strong") == str(amount))

        browser.open(live.join_url, 450, 800)
        assert not browser.run("return isSecureContext")
        browser.tap("[aria-label='Sit as Amber']")
        expect_credits(2)

        browser.tap("[name='dice.0.face'][value='3']")
        browser.tap("[name='dice.1.face'][value='4']")
        browser.shows("#total", "+3")
        expect_credits(5)
        browser.photograph("paid")

        browser.tap(".console [data-number='7']")
        browser.shows("#sheet .offer")
        browser.photograph("shop")
        browser.tap("#sheet .offer", "Brergovoy")
        browser.tap("#sheet button", "Buy and end turn")
        expect_credits(0)

        browser.tap("#undo")
        expect_credits(5)

        browser.run(_SET_HIDDEN, True)
        live.play({"type": "adjust", "seat": 0, "counter": "credits", "by": 7})
        browser.run(_SET_HIDDEN, False)
        expect_credits(12)
        assert browser.run("return errors") == []

        browser.open(f"{live.url}/screen", 1280, 720)
        browser.shows("#view", "Coral")
        browser.run(_NOTE_ERRORS)
        live.play({"type": "adjust", "seat": 1, "counter": "vp", "by": 23})
        browser.shows("#view", "23")
        browser.photograph("screen")
        assert browser.run("return [errors, document.documentElement.scrollWidth <= innerWidth]") == [
            [],
            True,
        ]
