from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import INSECURE_HOST, PHONE, launch_chromium
from tests.browser.tables import live_table
from tests.serving import Served

_PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def serve(tmp_path):
    """Starts `companion serve` on `tmp_path / "data"`, with no camera unless the options name one."""
    with ExitStack() as servers:

        def serve(*options):
            options = ("--allow-host", INSECURE_HOST, "--camera", "none", *options)
            return servers.enter_context(Served(tmp_path / "data", *options))

        yield serve


@pytest.fixture
def live(folder):
    """Starts far sooner than `serve`."""
    with live_table(folder) as table:
        yield table


@pytest.fixture
def device(browser, serve):
    """Opens a link on a new device. A script error, or a request that leaves the table, fails the test."""
    faults, contexts = [], []

    def note_outside(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", INSECURE_HOST):
            faults.append(f"outside request: {request.url}")

    def device(url, size=PHONE, locale="en-GB"):
        context = browser.new_context(viewport=size, locale=locale, has_touch=True, reduced_motion="reduce")
        context.set_default_timeout(_PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", note_outside)
        page.goto(url)
        return page

    yield device
    for context in contexts:
        context.close()
    assert faults == []
