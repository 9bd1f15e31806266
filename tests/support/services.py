"""Real PostgreSQL, Redis and processes of the site. A test skips, naming the program, where one is not installed."""

from contextlib import contextmanager

import pytest

from tests.support.stack import MissingProgramError, Postgres, Redis, Site, Stack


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure shows what the site's processes last said."""
    report = yield
    if report.failed:
        for site in (value for value in getattr(item, "funcargs", {}).values() if isinstance(value, Site)):
            logs = [process.log_file for process in site.processes if process.log_file.exists()]
            report.sections += [(log.name, log.read_text(errors="replace")[-3000:]) for log in logs]
    return report
