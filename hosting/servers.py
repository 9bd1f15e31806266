"""The two web servers: uvicorn wherever there are sockets, and Granian for HTTP alone, which it serves for less."""

import asyncio
import os
import socket
import sys
from collections.abc import Callable
from typing import Any

import uvicorn
from django.conf import settings

from hosting import web_worker
from hosting.wsgi_adapter import THREADS
from kabale.live.protocol import BroadcastingProtocol
from kabale.live.watchers import STALLED_SECONDS

BACKLOG = 4096
LARGEST_SOCKET_MESSAGE = 4096
MOST_UNSENT_BYTES = 16 * 1024
KEEP_ALIVE_SECONDS = 130  # longer than Caddy's default of two minutes, so that it is the proxy that hangs up
_TCP_NOTSENT_LOWAT = 25  # Linux's number; a Python built against old headers lacks the name


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = family == socket.AF_INET6 and host == "::"
        listener = socket.create_server(address[:2], family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "No such host"
        raise SystemExit(f"kabale: Cannot listen on {host}:{port}: {cause}. Try another --host or --port.") from None
    if sys.platform == "linux":  # connections inherit both
        # Or megabytes of old boards would wait for a slow reader, and one who never reads would stay for ever.
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, MOST_UNSENT_BYTES)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(2000 * STALLED_SECONDS))
    return listener


def run_uvicorn(listener: socket.socket, when_started: Callable[[], None] = lambda: None) -> None:
    """Returns, or raises the signal's exception, once it has been told to stop."""
    from config.asgi import application

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            await asyncio.to_thread(when_started)

    web_worker.settle_in()
    Server(uvicorn_config(application)).run([listener])


def uvicorn_config(application: Any) -> uvicorn.Config:
    options: dict[str, Any] = {"log_config": None, "access_log": False, "lifespan": "off", "server_header": False}
    return uvicorn.Config(
        application,
        backlog=BACKLOG,
        proxy_headers=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2,
        ws=BroadcastingProtocol,
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,
        **options,
    )


def run_granian(host: str, port: int, processes: int) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels

    logs: dict[str, Any] = settings.LOGGING
    Granian(
        "config.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * KEEP_ALIVE_SECONDS),  # also between requests
        workers=processes,
        blocking_threads=THREADS,
        backlog=BACKLOG,
        backpressure=BACKLOG,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_dictconfig={**logs, "loggers": {**logs["loggers"], "_granian": {}}},
        log_level=LogLevels.error,
    ).serve(target_loader=web_worker.load)
