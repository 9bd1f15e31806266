"""`kabale serve`: the whole site in one process."""

import argparse
import ipaddress
import signal
import socket
from contextlib import nullcontext, suppress

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from hosting.starting import add_address_options, leave, plain_failures, prepare, set_up


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("kabale serve", description="Migrates, makes sure of today's deals and serves.")
    add_address_options(parser)
    options = parser.parse_args(argv)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        set_up()
        with plain_failures(), nullcontext() if settings.REDIS_URL else _sole_use_of_folder():
            _serve(options.host, options.port)
    leave()


def _sole_use_of_folder() -> FileLock:
    """Without Redis, two sites on one database would not hear of each other's results."""
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SystemExit(
            f"kabale: Another site is running from {settings.DATA_DIR}. Stop it, or set KABALE_DATA_DIR."
        ) from None
    return lock


def _serve(host: str, port: int) -> None:
    from accounts.services.invitations import organiser_path
    from hosting.servers import listen, run_uvicorn
    from hosting.workers import run_both_in_threads

    listener = listen(host, port)
    prepare()
    invitation = organiser_path()
    connection.close()

    def when_started() -> None:
        _announce(listener, invitation)
        if not settings.REDIS_URL:
            run_both_in_threads()

    run_uvicorn(listener, when_started)


def _announce(listener: socket.socket, invitation: str | None) -> None:
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    name = "localhost" if bound.is_unspecified or host in ("127.0.0.1", "::1") else host
    address = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
    lines = [f"{settings.KABALE_SITE_NAME} is running at {address}"]
    if bound.is_unspecified:
        lines.append(f"Others on your network use this machine's name or IP address, with port {port}.")
    if invitation:
        lines.append(f"To become the organiser, open {settings.KABALE_SITE_URL or address}{invitation}")
    print(*lines, f"Its data are in {settings.DATA_DIR}. Ctrl-C stops it.", sep="\n", flush=True)
