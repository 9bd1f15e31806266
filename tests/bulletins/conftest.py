import pytest

from tests.support.boards import account, clock, daily, visitor_as
from tests.support.chats import chat_service
from tests.support.social import known_race_deals, make_league

__all__ = ["chat_service", "clock", "daily"]


@pytest.fixture
def owner(db, monkeypatch):
    known_race_deals(monkeypatch)
    return visitor_as(account("Åse"))


@pytest.fixture
def member(db):
    return visitor_as(account("Søren"))


@pytest.fixture
def league(owner, member):
    """With `path`, which is both its page, less the last slash, and its route."""
    league = make_league(owner, member)
    return league | {"path": f"/leagues/{league['id']}"}
