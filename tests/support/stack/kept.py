"""What is slow to make, kept between tests, workers and runs for as long as what it is made from is unchanged."""

import shutil
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from tests.support.stack.processes import ROOT

KEPT = ROOT / ".data" / "tests"
UNUSED_SECONDS = 3600


def digest_of(*patterns: str) -> str:
    """Of the checkout's files that match, and of the locked packages."""
    digest = sha256()
    for pattern in ("constraints.txt", *patterns):
        paths = sorted(ROOT.glob(pattern))
        assert paths, f"no file matches {pattern}"
        for path in paths:
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def kept(name: str, made_from: Iterable[str], make: Callable[[Path], object]) -> Path:
    """The folder that `make` has filled, now or earlier."""
    shelf = KEPT / name
    folder, draft = shelf / sha256("\n".join(made_from).encode()).hexdigest()[:12], shelf / "draft"
    with FileLock(KEPT / f"{name}.lock"):
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            make(draft)
            draft.rename(folder)
        folder.touch()
        for other in shelf.iterdir():
            if other.stat().st_mtime < folder.stat().st_mtime - UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder
