"""An ASGI application in a thread."""

import threading
from contextlib import contextmanager

import uvicorn

from hosting.servers import listen, uvicorn_config
from tests.support.stack import wait_until


@contextmanager
def serving(config, listener):
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    wait_until(lambda: server.started or not thread.is_alive())
    assert server.started, "the server did not start"
    try:
        yield server
    finally:
        server.should_exit = True
        thread.join(10)
        assert not thread.is_alive(), "the server did not stop"


@contextmanager
def running(application):
    """On the listener and with the server's options that the site has."""
    listener = listen("127.0.0.1", 0)
    with serving(uvicorn_config(application), listener):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
