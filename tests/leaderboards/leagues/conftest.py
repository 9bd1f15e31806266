import pytest

from tests.support.playing import Visitor
from tests.support.social import make_league


@pytest.fixture
def owner(db):
    return Visitor().sign_up("Åse")


@pytest.fixture
def member(db):
    return Visitor().sign_up("Søren")


@pytest.fixture
def league(owner, member):
    return make_league(owner, member)
