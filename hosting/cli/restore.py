"""`kabale restore`: a backup, into either database."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from hosting.backups.archive import plain_refusals
from hosting.starting import plain_failures, require_database, set_up


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("kabale restore", description="Loads a backup. The site may be running.")
    parser.add_argument("source", help="a file from `kabale backup`, or - for standard input")
    parser.add_argument("--replace", action="store_true", help="even if the site has players, whose data are then lost")
    options = parser.parse_args(argv)
    set_up()
    require_database()

    from hosting.backups.restoring import accept_keys, restore

    with plain_failures(), plain_refusals("restore", options.source), _opened(options.source) as file:
        header = restore(file, options.replace)
        print(f"Restored the site as it was at {header.made_at}.")
        if accept_keys(header.secret_keys):
            print("If the site is running, restart it, so that its guests and signed-in players are recognised.")
            print(
                f"For that, the backup's key is in {settings.KABALE_RESTORED_KEYS_FILE}. If it has leaked, delete it."
            )
    return 0


def _opened(source: str) -> IO[bytes]:
    """A pipe is first read to its end, so that the site is never locked for a slow sender."""
    if source != "-" and Path(source).is_file():
        return Path(source).open("rb")
    copy = TemporaryFile()  # noqa: SIM115 - the caller closes it
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as pipe:
        shutil.copyfileobj(pipe, copy)
    copy.seek(0)
    return copy
