import pytest

from tests.support.compose import Composed
from tests.support.services import skipping_if_missing
from tests.support.stack import Site


@pytest.fixture(scope="module")
def production(request, installed):
    """docker-compose.yml's site, running. A module's `ENV_FILE` adds lines to its .env."""
    with skipping_if_missing(), Composed(installed, **getattr(request.module, "ENV_FILE", {})) as site:
        yield site


@pytest.fixture(scope="module")
def embedded():
    """A migrated and stocked site on SQLite. `embedded.serve()` starts it."""
    with Site() as site:
        yield site
