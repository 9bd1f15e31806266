import pytest

from tests.support.accessibility import assert_accessible
from tests.support.social import carry_into

SMALL_PHONE = {"width": 360, "height": 560}


@pytest.fixture
def page_of(new_page, site):
    """Opens `path` on a small phone as that visitor. What the page's security policy blocks fails the test."""
    blocked = []

    def open_as(visitor, path, **options):
        page = carry_into(new_page(viewport=SMALL_PHONE, **options), site, visitor)
        page.on("console", lambda message: "Content Security Policy" in message.text and blocked.append(message.text))
        page.goto(path)
        return page

    yield open_as
    assert blocked == []


@pytest.fixture
def look_over():
    def check(page):
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"

    return check
