"""`kabale backup` and `kabale restore`: all that the site stores, in one file that fits either database."""

import argparse
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO

from django.conf import settings

from hosting.backups import restoring
from hosting.backups.archive import BackupError, Reader
from hosting.backups.database import save
from hosting.starting import plain_failures, require_database, set_up

_DATED, _ANY_DATED = "kabale-%Y%m%dT%H%M%SZ.jsonl.gz", "kabale-????????T??????Z.jsonl.gz"


@contextmanager
def _on_the_site(command: str, file: str) -> Iterator[None]:
    """Sets Django up, and turns what an operator can mend into a sentence."""
    set_up()
    require_database()
    with plain_failures():
        try:
            yield
        except (BackupError, OSError) as error:
            cause = f"{file}: {error.strerror}." if isinstance(error, OSError) else error
            print(f"kabale {command}: {cause}", file=sys.stderr)
            raise SystemExit(2) from None


def backup(argv: list[str]) -> int:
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
    with _on_the_site("backup", options.target):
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


def restore(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("kabale restore", description="Loads a backup. The site may be running.")
    parser.add_argument("source", help="a file from `kabale backup`, or - for standard input")
    parser.add_argument("--replace", action="store_true", help="even if the site has players, whose data are then lost")
    options = parser.parse_args(argv)
    with _on_the_site("restore", options.source), _opened(options.source) as file:
        header = restoring.restore(file, options.replace)
        print(f"Restored the site as it was at {header.made_at}.")
        if restoring.accept_keys(header.secret_keys):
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
