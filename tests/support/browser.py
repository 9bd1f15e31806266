"""The site on a real socket, and Chromium to look at it."""

import os
import socket
import threading
import time
from functools import partial
from unittest.mock import patch

import pytest
import uvicorn

from tests.support.services import skipping_if_missing

PATIENCE_MS = 30_000
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="session")
def _server():
    from config.asgi import application

    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(
        uvicorn.Config(application, log_level="warning", lifespan="auto", timeout_graceful_shutdown=2)
    )
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while not server.started:
        assert thread.is_alive(), "the server did not start"
        time.sleep(0.01)
    # `localhost`, since passkeys refuse an IP address.
    yield f"http://localhost:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join(10)


@pytest.fixture
def site(transactional_db, dailies, _server):
    """The address of the running site, with today's deals made."""
    return _server


@pytest.fixture(scope="module")
def browser():
    """Kept for one file only: while Playwright's loop runs in this thread, no other can."""
    from playwright.sync_api import expect, sync_playwright

    from benchmarks.stack.chromium import launch_chromium

    expect.set_options(timeout=PATIENCE_MS)
    # Django takes that loop for a sign of async code, and would refuse the tests their queries.
    with (
        patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="true"),
        sync_playwright() as playwright,
        skipping_if_missing(),
    ):
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser):
    """Opens a browser of its own each time; `options` are Playwright's. An uncaught script error fails the test."""
    contexts, errors = [], []

    def opened(**options):
        context = browser.new_context(**{"viewport": PHONE, "locale": "en-GB", **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error))
        contexts.append(context)
        return context.new_page()

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def new_page(site, open_page):
    """`open_page` at the site that runs in this process."""
    return partial(open_page, base_url=site)


@pytest.fixture
def page_at(open_page):
    """`open_page` at a site in another process. Chromium does not know the authority of a test's proxy."""
    return lambda server, **options: open_page(base_url=server.url, ignore_https_errors=True, **options)
