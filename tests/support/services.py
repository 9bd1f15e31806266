"""Real PostgreSQL, Redis and processes of the site. A test skips, naming the program, where one is not installed."""

from contextlib import contextmanager

import pytest

from benchmarks.stack import MissingProgramError, Postgres, Redis, Stack


@contextmanager
def skipping_if_missing():
    try:
        yield
    except MissingProgramError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def postgres():
    """A running server. `postgres.create_database(name)` gives a DATABASE_URL."""
    with skipping_if_missing():
        server = Postgres(durable=False)
    try:
        yield server.start()
    finally:
        server.remove()


@pytest.fixture
def redis_server(tmp_path):
    """A running Redis for this test alone, at `.url`. It can `stop`, `start`, `freeze` and `thaw`."""
    with skipping_if_missing():
        server = Redis(tmp_path)
    yield server.start()
    server.stop()


@pytest.fixture(scope="module")
def stack():
    """A migrated and stocked site on PostgreSQL and Redis. Start what you need: `stack.serve()`, `stack.worker()`."""
    with skipping_if_missing(), Stack(durable=False) as running:
        yield running
