"""`kabale run`: one process of a site in production."""

import argparse
import os
import signal
from contextlib import suppress

from django.conf import settings

from hosting.starting import add_address_options, leave, prepare, set_up


def main(argv: list[str]) -> int:  # noqa: RET503 - `leave` does not return
    options = _parser().parse_args(argv)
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


def _parser() -> argparse.ArgumentParser:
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
