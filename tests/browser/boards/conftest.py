import pytest

from tests.support.boards import staff  # noqa: F401
from tests.support.playing import Visitor
from tests.support.social import carry_into


@pytest.fixture
def fan(site, dailies):
    """Without house players, whose rows depend on how the solvers play."""
    dailies["fan"].house = None
    dailies["fan"].save()
    return dailies["fan"]


@pytest.fixture
def visit(new_page, site):
    """Opens `path` on a small phone. An error in the console, such as a broken security policy, fails the test."""
    errors = []

    def open_as(path, visitor=None, **options):
        page = carry_into(
            new_page(**{"viewport": {"width": 360, "height": 560}, **options}), site, visitor or Visitor()
        )
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(path)
        return page

    yield open_as
    assert errors == []
