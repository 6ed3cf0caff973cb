"""The browser, and checks that suit any page."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
TV = {"width": 1920, "height": 1080}
SCREENS = [
    {"width": width, "height": height}
    for width, height in ((1024, 768), (1280, 720), (1920, 1080), (3840, 2160))
]
INSECURE_HOST = "table.test"
"""Mapped to loopback. Unlike `localhost`, browsers treat it as they treat a Pi on plain HTTP."""

_CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_VIOLATIONS = """async () => {
    const within = document.querySelector('dialog[open]') ?? document;
    const {violations} = await axe.run(within, {resultTypes: ['violations'], preload: false});
    return violations
        .filter(({impact}) => ['serious', 'critical'].includes(impact))
        .map(({id, nodes}) => [id, nodes.map(({html}) => html.slice(0, 160))]);
}"""
_SMALL_TARGETS = """() => [...document.querySelectorAll('a, button, input, select, summary')]
    .filter(control => control.checkVisibility())
    .map(control => control.closest('label') ?? control)
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => control.outerHTML.slice(0, 120))"""


def launch_chromium(playwright):
    # With no path, Playwright uses its own download, and fails loudly if there is none.
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), None)
    rules = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = ["--disable-gpu", "--disable-quic", "--no-proxy-server", f"--host-resolver-rules={rules}"]
    return playwright.chromium.launch(executable_path=path, args=arguments)


def insecure(url):
    return url.replace("127.0.0.1", INSECURE_HOST)


def assert_usable(page):
    """Nothing serious by axe-core, nothing wider than the screen, and no target under 44 px."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    assert page.evaluate(_VIOLATIONS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(_SMALL_TARGETS) == []


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold(target):
    """The explanation that a long press brings up."""
    target.page.mouse.move(*centre(target))
    target.page.mouse.down()
    bubble = target.page.locator(".explanation")
    bubble.wait_for()
    target.page.mouse.up()
    return bubble


def watch_flights(page):
    """`flights` then has what each flying icon shows, and the counter that it ends on."""
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.flights = [];
        Element.prototype.animate = function (...given) {
            if (this.matches(".flying")) flights.push([this.firstChild.getAttribute("href").split("#")[1]]);
            else if (this.dataset.counter) flights[flights.length - 1].push(this.dataset.counter);
            return animate.apply(this, given);
        };
    }""")
