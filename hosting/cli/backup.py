"""`kabale backup`: all that the site stores, in one file."""

import argparse
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from hosting.backups.archive import BackupError, Reader, plain_refusals
from hosting.backups.saving import save
from hosting.starting import plain_failures, require_database, set_up

_DATED, _ANY_DATED = "kabale-%Y%m%dT%H%M%SZ.jsonl.gz", "kabale-????????T??????Z.jsonl.gz"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("kabale backup", description="Writes a backup. The site may be running.")
    parser.add_argument("target", help="a file, a folder that gets a file named by the time, or - for standard output")
    parser.add_argument("--keep", type=int, metavar="N", help="then remove all but the folder's N newest backups")
    options = parser.parse_args(argv)
    target = Path(options.target)
    to_folder = target.is_dir() or options.target.endswith(("/", os.sep))
    if options.keep is not None and not (to_folder and options.keep > 0):
        parser.error("--keep needs a folder, and a number from 1 up")
    if options.target == "-" and sys.stdout.isatty():
        parser.error("standard output is a terminal: send it to a file (with Docker, use `exec -T`)")
    set_up()
    require_database()
    with plain_failures(), plain_refusals("backup", options.target):
        if options.target == "-":
            _keep_output_private()
            save(sys.stdout.buffer)
            sys.stdout.buffer.flush()
            return 0
        if to_folder:
            target.mkdir(mode=0o700, parents=True, exist_ok=True)
            target /= datetime.now(UTC).strftime(_DATED)
        with _whole_or_not_at_all(target) as file:
            save(file)
        if options.keep:
            for old in sorted(set(target.parent.glob(_ANY_DATED)) - {target}, reverse=True)[options.keep - 1 :]:
                old.unlink()
    print(target)
    return 0


def _keep_output_private() -> None:
    """A file that the shell made with `>` is one that all can read."""
    with suppress(OSError):
        if os.chmod in os.supports_fd and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fchmod(sys.stdout.fileno(), 0o600)


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read the file. It replaces an earlier backup, but nothing else."""
    if path.exists() and not (path.is_file() and _is_backup_or_empty(path)):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.")
    with NamedTemporaryFile(dir=path.parent, prefix=".kabale-draft-", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _is_backup_or_empty(path: Path) -> bool:
    with path.open("rb") as file, suppress(BackupError):
        return not path.stat().st_size or bool(Reader(file))
    return False
