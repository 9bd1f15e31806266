"""Tests on the in-process database all begin at one moment, so that none depends on the date or meets midnight."""

from datetime import UTC, datetime

import pytest
import time_machine

# A Wednesday. The week is 2027-W10.
NOON = datetime(2027, 3, 10, 11, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _noon(request):
    """The clock runs on from there, and a test can move it. A site in other processes keeps the real one."""
    if {"db", "transactional_db"} & set(request.fixturenames) or request.node.get_closest_marker("django_db"):
        with time_machine.travel(NOON):
            yield
    else:
        yield
