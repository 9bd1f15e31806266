"""The site on a real socket, in the tests' own process and database."""

import socket
import threading

import pytest
import uvicorn

from tests.support.stack import wait_until


@pytest.fixture(scope="session")
def _server():
    from config.asgi import application
    from tests.support.serving import serving

    listener = socket.create_server(("127.0.0.1", 0))
    with serving(uvicorn.Config(application, log_level="warning", timeout_graceful_shutdown=2), listener) as server:
        # `localhost`, since passkeys refuse an IP address.
        yield server, f"http://localhost:{listener.getsockname()[1]}"


@pytest.fixture
def bare_site(transactional_db, _server):
    """The address of the running site, with no deal but those that the test makes."""
    from kabale.live.threads import RENDERING

    server, address = _server
    yield address
    # Work that outlived its visitor would find the database emptied, and make today's deal in the next test's.
    state = server.server_state
    wait_until(lambda: not state.connections and not state.tasks, "the site's last visitors to leave")
    _drain(RENDERING)


@pytest.fixture
def site(bare_site, dailies):
    """The address of the running site, with today's deals made."""
    return bare_site


def _drain(pool):
    all_free = threading.Barrier(pool._max_workers)
    list(pool.map(lambda _thread: all_free.wait(30), range(all_free.parties)))
