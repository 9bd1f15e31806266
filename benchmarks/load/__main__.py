"""python -m benchmarks.load [SECTION ...] [--scale S] prints the table of docs/measurements.md."""

import argparse
import os
import platform
import resource
import signal
import sys
import time
from datetime import UTC, datetime

import psutil
import uvloop

from benchmarks.load.bench import Bench
from benchmarks.load.sections import broadcast, costs, midnight, moves, overload, rush, soak, storage
from tests.support.stack import MissingProgramError, Stack

# `storage` leaves the database large, so it comes last.
SECTIONS = {
    module.__name__.rpartition(".")[2]: module
    for module in (moves, broadcast, rush, midnight, overload, soak, costs, storage)
}


def main() -> int:
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the stack is taken down
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"  # where it is noon, so that no run meets midnight by chance
    began, missed = time.monotonic(), False
    with Stack(KABALE_RATE_LIMITS="on", KABALE_PROXIES="1", KABALE_TIME_ZONE=zone) as stack:
        bench = Bench(stack, options.scale)
        print(f"{_machine(stack)}\n\n| | goal | measured | |\n|---|---|---|---|", flush=True)
        for name in filter(options.sections.__contains__, SECTIONS):
            for row in uvloop.run(SECTIONS[name].measure(bench)):
                verdict = {True: "met", False: "**missed**", None: ""}[row.met]
                print(f"| {row.what} | {row.goal} | {row.measured} | {verdict} |", flush=True)
                missed |= row.met is False
            bench.stop_site()
    print(f"\nThe run took {time.monotonic() - began:.0f} s.")
    return int(missed)


def _options() -> argparse.Namespace:
    described = "\n".join(f"  {name:10} {(module.__doc__ or '').splitlines()[0]}" for name, module in SECTIONS.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks.load",
        description="Measures the site on PostgreSQL and Redis, all on loopback. It exits 1 if a goal is missed.",
        epilog=f"sections:\n{described}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="(default: all but soak)")
    parser.add_argument("--scale", type=float, default=1, help="of the numbers and durations, up to 1 (default: 1)")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section “{unknown.pop()}”; choose from {', '.join(SECTIONS)}")
    if not 0 < options.scale <= 1:
        parser.error("--scale must be above 0 and at most 1")
    options.sections = options.sections or set(SECTIONS) - {"soak"}
    return options


def _machine(stack: Stack) -> str:
    [(postgres,)] = stack.postgres.query("SHOW server_version")
    versions = f"Python {platform.python_version()}, PostgreSQL {postgres.split()[0]}"
    redis = stack.redis.client.info()["redis_version"]
    memory = psutil.virtual_memory().total / 2**30
    return f"{os.cpu_count()} cores ({platform.machine()}), {memory:.0f} GB; {versions}, Redis {redis}"


if __name__ == "__main__":
    try:
        sys.exit(main())
    except MissingProgramError as error:
        sys.exit(f"The benchmark cannot run: {error}.")
