import pytest

from tests.support.playing import Visitor


@pytest.fixture
def guest(dailies):
    return Visitor()
