"""Chromium, to look at the site with."""

import os
import time
from unittest.mock import patch

import pytest
from time_machine import escape_hatch

from tests.support.services import skipping_if_missing

PATIENCE_MS = 30_000
PHONE = {"width": 390, "height": 844}
# Playwright's own clock would also replace the page's timers and frames.
SET_DATE = """{
    const ahead = %d, Real = Date, now = () => Real.now() + ahead;
    globalThis.Date = new Proxy(Real, {
        construct: (_, given, made) => Reflect.construct(Real, given.length ? given : [now()], made),
        get: (_, name) => (name === "now" ? now : Real[name]),
    });
}"""


@pytest.fixture(scope="module")
def browser():
    """Kept for one file only: while Playwright's loop runs in this thread, no other can."""
    from playwright.sync_api import expect, sync_playwright

    from tests.support.stack.chromium import launch_chromium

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
    """`open_page` at the site that runs in this process, with the browser's clock set to the site's."""

    def opened(**options):
        page = open_page(base_url=site, **options)
        page.context.add_init_script(SET_DATE % (1000 * (time.time() - escape_hatch.time.time())))
        return page

    return opened


@pytest.fixture
def page_at(open_page):
    """`open_page` at a site in another process. Chromium does not know the authority of a test's proxy."""
    return lambda server, **options: open_page(base_url=server.url, ignore_https_errors=True, **options)


def hand_over(visitor, page):
    """Makes the browser the same person as a `Visitor`."""
    cookies = visitor.client.cookies.items()
    page.context.add_cookies(
        [{"name": name, "value": it.value, "domain": "localhost", "path": "/"} for name, it in cookies]
    )
    return page
