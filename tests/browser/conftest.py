from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import INSECURE_HOST, PHONE, launch_chromium
from tests.browser.tables import live_table

_PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def serve(folder, caplog):
    """Starts a table on `folder`, in this process. It fails the test if it logs a traceback."""
    with ExitStack() as tables:
        yield lambda camera="none": tables.enter_context(live_table(folder, camera))
    assert [record.exc_text for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
def live(serve):
    return serve()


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
