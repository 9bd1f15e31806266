"""`kabale serve` runs the whole site, `kabale run` one process of it, and `kabale manage` Django's commands."""

import argparse
import ipaddress
import os
import signal
import socket
from contextlib import nullcontext, suppress

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import connection
from filelock import FileLock, Timeout

from hosting.starting import add_address_options, leave, plain_failures, prepare, set_up


def serve(argv: list[str]) -> int:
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


def run(argv: list[str]) -> int:  # noqa: RET503 - `leave` does not return
    options = _run_parser().parse_args(argv)
    os.environ["KABALE_PRODUCTION"] = os.environ.get("KABALE_PRODUCTION", "").strip() or "on"
    set_up()
    if options.role == "prepare":
        prepare()
        # Not the link itself, since this output is kept as a log.
        print("The site is ready. For a link that creates its organiser, run: kabale manage organiser_link")
        return 0
    if not (settings.REDIS_URL and os.environ.get("DATABASE_URL", "").strip()):
        raise SystemExit(
            "kabale: Separate processes need DATABASE_URL and REDIS_URL. Without them, use `kabale serve`."
        )

    from hosting import servers, workers
    from kabale import metrics

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if options.role == "web":
            servers.run_granian(options.host, options.port, options.processes)
        elif options.role == "sockets":
            servers.run_uvicorn(servers.listen(options.host, options.port))
        elif options.role == "worker":
            metrics.keep_sharing()
            return workers.run_worker()
        else:
            workers.run_beat()
    leave()


def _run_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("kabale run", description="Runs one process of a site in production.")
    roles = parser.add_subparsers(dest="role", required=True)
    roles.add_parser("prepare", help="migrate, collect static files and make sure of today's deals, then exit")
    web = roles.add_parser("web", help="serve HTTP")
    add_address_options(web)
    web.add_argument("--processes", type=int, choices=range(1, 65), default=1, metavar="N", help="about one a core")
    add_address_options(roles.add_parser("sockets", help="serve WebSockets, the addresses under /ws/"))
    roles.add_parser("worker", help="run tasks")
    roles.add_parser("beat", help="queue the periodic tasks")
    return parser


def manage(argv: list[str]) -> int:
    set_up()
    with plain_failures():
        execute_from_command_line(["kabale manage", *argv])
    return 0
