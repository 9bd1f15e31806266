"""An ASGI application in a thread, on the listener and with the server's options that the site has."""

import threading
from contextlib import contextmanager

import uvicorn

from benchmarks.stack import wait_until
from config.running.servers import listen, uvicorn_config


@contextmanager
def running(application):
    listener, server = listen("127.0.0.1", 0), uvicorn.Server(uvicorn_config(application))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    wait_until(lambda: server.started)
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()
