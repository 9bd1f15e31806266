import pytest

from tests.support.social import known_race_deals


@pytest.fixture(autouse=True)
def _known_deals(db, monkeypatch):
    known_race_deals(monkeypatch)
